"""Between the time resolver's readings and the contract's values."""

from datetime import datetime, timezone

from novaberg_contracts.timeline import Recurrence, Vorlauf, When
from novaberg_german import times


def when_of(reading: times.Reading) -> When:
    return When(
        start=_pinned(reading.start),
        ende=reading.end and _pinned(reading.end),
        praezision=reading.precision,
        zone=str(reading.start.tzinfo),
    )


def reading_of(when: When) -> times.Reading:
    return times.Reading(when.local_start, when.praezision, when.local_ende)


def exact_reading(when: When, series: Recurrence | None) -> times.Reading:
    """Of a time that was put into fields, which leave nothing open."""
    return times.Reading(
        when.local_start,
        when.praezision,
        when.local_ende,
        year_given=True,
        recurrence=rule_of(series) if series else None,
    )


def recurrence_of(rule: times.Recurrence) -> Recurrence:
    return Recurrence(
        takt=rule.frequency,
        intervall=rule.interval,
        wochentage=rule.weekdays,
        nter=rule.nth,
        tag=rule.day,
        bis=rule.until,
    )


def rule_of(series: Recurrence) -> times.Recurrence:
    return times.Recurrence(
        series.takt,
        series.intervall,
        series.wochentage,
        series.nter,
        series.tag,
        series.bis,
        series.regel,
    )


def vorlauf_of(amount: times.Amount) -> Vorlauf:
    return Vorlauf(monate=amount.months, tage=amount.days, minuten=amount.minutes)


def amount_of(vorlauf: Vorlauf) -> times.Amount:
    return times.Amount(vorlauf.monate, vorlauf.tage, vorlauf.minuten)


def _pinned(moment: datetime) -> datetime:
    """With a fixed offset: Python compares two times of one zone by their wall clocks."""
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))
