"""An entry is never overwritten: each change is its next version."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile
from typing import Any
from uuid import UUID

from dateutil.relativedelta import relativedelta

from novaberg_contracts.timeline import Change, Entry, Recurrence, When
from novaberg_german.times import series_days
from novaberg_timeline.domain.occurrences import local_day, on_day
from novaberg_timeline.domain.readings import rule_of


@dataclass(frozen=True)
class Write:
    aenderung: Change
    entry: Entry


def revised(entry: Entry, **changes: Any) -> Entry:
    return entry.model_copy(update={**changes, "version": entry.version + 1})


def without_occurrence(series: Entry, day: date) -> Entry:
    rule = series.wiederholung
    exceptions = rule and rule.model_copy(update={"ausnahmen": (*rule.ausnahmen, day)})
    return revised(series, wiederholung=exceptions)


def detached(occurrence: Entry, new_id: UUID, turn: int) -> Entry:
    """One occurrence as an entry of its own."""
    own = {"id": new_id, "version": 1, "turn": turn, "uid": None}
    return occurrence.model_copy(update={**own, "wiederholung": None, "serie_id": occurrence.id})


def shifted_rule(occurrence: Entry, to: When) -> Recurrence | None:
    """The rule of a series whose occurrences all move as this one does."""
    rule, day = occurrence.wiederholung, to.local_start.date()
    shift = (day - local_day(occurrence)).days
    if rule is None or shift == 0:
        return rule
    weekly = rule.takt == "weekly"
    return rule.model_copy(
        update={
            "wochentage": tuple(sorted((weekday + shift) % 7 for weekday in rule.wochentage)),
            "nter": rule.nter and _nth_in_month(day, was=rule.nter),
            "tag": None,
            "regel": None,
            "bis": rule.bis and max(rule.bis, day),
            "ausnahmen": tuple(d + timedelta(shift) for d in rule.ausnahmen) if weekly else (),
        }
    )


def shifted_from_its_start(series: Entry, occurrence: Entry, to: When) -> dict[str, Any]:
    """The time and rule of a series that moves as this occurrence does, its earlier ones too."""
    old, rule = series.wiederholung, shifted_rule(occurrence, to)
    if old is None or rule is None:
        return {"zeit": to}
    began, was, day = local_day(series), local_day(occurrence), to.local_start.date()
    rule = rule.model_copy(update={"bis": None})
    if rule.takt in ("daily", "weekly") or day == was:
        first = began + (day - was)
    else:
        months = (was.year - began.year) * 12 + was.month - began.month
        first = day - relativedelta(months=months)
        if rule.nter:
            first = next(series_days(rule_of(rule), first.replace(day=1), first.replace(day=1)))
        elif first.day != day.day:
            rule = rule.model_copy(update={"tag": day.day})
    # It has as many occurrences as before, and the same ones are left out.
    last = old.bis or max(old.ausnahmen, default=began)
    before = takewhile(lambda each: each <= last, series_days(rule_of(old), began, began))
    moved = dict(zip(before, series_days(rule_of(rule), first, first), strict=False))
    ausnahmen = tuple(moved[each] for each in old.ausnahmen if each in moved)
    bis = old.bis and max(moved.values(), default=day)
    kept = rule.model_copy(update={"ausnahmen": ausnahmen, "bis": bis})
    return {"zeit": on_day(to, first), "wiederholung": kept}


def _nth_in_month(day: date, was: int) -> int:
    nth = (day.day + 6) // 7
    is_last = (day + timedelta(7)).month != day.month
    return -1 if nth == 5 or (is_last and was == -1) else nth
