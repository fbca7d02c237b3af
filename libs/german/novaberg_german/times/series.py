"""Reads a recurring expression as a rule and its first occurrence."""

from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from novaberg_german.times.clocks import DAY, at_wall_time, times_of_day
from novaberg_german.times.days import Viewpoint, locate
from novaberg_german.times.phrase import DATE_SLOTS, TIME_SLOTS, Amount, Phrase
from novaberg_german.times.placing import Context, last_day, place
from novaberg_german.times.reading import Reading, Recurrence, UnreadableError
from novaberg_german.times.recurrence import series_days

_LEAP_YEAR = 2000


def place_series(first: Phrase, last: Phrase | None, context: Context) -> Reading:
    last = last or Phrase()
    if last.has_time and not first.has_time:  # "jeden Dienstag bis Mai um 18 Uhr"
        first, last = first.merged(last.only(TIME_SLOTS)) or first, last.without(TIME_SLOTS)
    if first.slots & DATE_SLOTS == last.slots & DATE_SLOTS == {"weekday"}:
        first, last = _weekday_run(first, last), last.without(DATE_SLOTS)
    rule = _rule(first)
    day = _first_day(rule, first, context)
    duration = first.duration
    if last.has_date:
        rule = replace(rule, until=last_day(last, Viewpoint(context.now.date())))
    elif duration and not duration.minutes:
        rule, duration = replace(rule, until=day + duration.calendar_step - DAY), None
    if rule.until and rule.until < day:
        raise UnreadableError("Die Serie endet vor ihrem ersten Termin.")
    once = replace(
        first.only(TIME_SLOTS - {"overnight"}),
        year=day.year,
        month=day.month,
        day=day.day,
        duration=duration,
    )
    reading = place(once, last.only(TIME_SLOTS) if last.has_time else None, context)
    day_given = first.has_date or bool(rule.weekdays) or rule.frequency == "daily"
    return replace(reading, recurrence=rule, day_given=day_given, year_given=first.year is not None)


def _weekday_run(first: Phrase, last: Phrase) -> Phrase:
    """ "jede Woche von Montag bis Freitag"; "täglich Montag bis Freitag"."""
    start, end = first.weekday or 0, last.weekday or 0
    days = sorted((start + i) % 7 for i in range((end - start) % 7 + 1))
    return replace(first, weekday=None, weekdays=tuple(days))


def _rule(phrase: Phrase) -> Recurrence:
    every = phrase.every or Amount(days=7)
    if every.minutes or every == Amount() or (every.months and every.days):
        raise UnreadableError("Serien gehen täglich, wöchentlich, monatlich oder jährlich.")
    weekdays = phrase.weekdays or ()
    if every.months and phrase.nth and phrase.weekday is not None:
        return Recurrence("monthly", every.months, (phrase.weekday,), phrase.nth)
    if every.months:
        day = 31 if phrase.qualifier == "Ende" else phrase.day
        years, rest = divmod(every.months, 12)
        if rest:
            return Recurrence("monthly", every.months, day=day)
        return Recurrence("yearly", years, day=day)
    if every.days % 7 and not weekdays:
        return Recurrence("daily", every.days)
    if not weekdays and phrase.weekday is not None:
        weekdays = (phrase.weekday,)
    return Recurrence("weekly", max(every.days // 7, 1), weekdays)


def _first_day(rule: Recurrence, phrase: Phrase, context: Context) -> date:
    today = context.now.date()
    earliest = today
    if phrase.has_time:
        start = at_wall_time(today, times_of_day(phrase)[0] % DAY, context.now.tzinfo)
        earliest += timedelta(start <= context.now)
    origin = earliest
    if phrase.slots & DATE_SLOTS == {"day", "month"} and rule.frequency == "yearly":
        # A leap year has every date, so 29 February falls on the 28th in other years.
        origin = locate(replace(phrase, year=_LEAP_YEAR), context.view).first
    elif _names_start(rule, phrase):
        earliest = origin = locate(phrase, context.view).first
    elif rule.frequency == "monthly" and not 1 <= (rule.day or 1) <= 31:
        raise UnreadableError("Dieses Datum gibt es nicht.")
    elif rule.frequency == "monthly" and phrase.qualifier in ("Anfang", "Mitte"):
        origin += relativedelta(months=-1, day=1 if phrase.qualifier == "Anfang" else 15)
    return next(series_days(replace(rule, interval=1), origin, earliest))


def _names_start(rule: Recurrence, phrase: Phrase) -> bool:
    """Whether the date words say more than the rule does: "ab April", "ab nächster Woche"."""
    slots = phrase.slots & DATE_SLOTS - {"nth", "qualifier"}
    if rule.weekdays and phrase.weekdays is None:
        slots -= {"weekday"}
    if rule.frequency == "monthly":
        slots -= {"day", "period"} if phrase.qualifier else {"day"}
    return bool(slots)
