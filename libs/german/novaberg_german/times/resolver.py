"""Resolves a quoted German time expression. No reading is better than a wrong one."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from novaberg_german.times.clocks import advance
from novaberg_german.times.parser import Expression, parse
from novaberg_german.times.phrase import DATE_SLOTS, Amount, Phrase
from novaberg_german.times.placing import Context, place
from novaberg_german.times.reading import Duration, NoReading, Reading, UnreadableError
from novaberg_german.times.series import place_series

DEFAULT_ZONE = "Europe/Berlin"
LONGEST_EXPRESSION = 300
_YEARS_BACK, _YEARS_AHEAD, _LIFETIME = 2, 5, 150
_YEARLY_TYPES = ("geburtstag", "jahrestag")
_FAR_REACHING_TYPES = (*_YEARLY_TYPES, "ereignis")
_TOO_FAR = f"Das liegt mehr als {_YEARS_BACK} Jahre zurück oder {_YEARS_AHEAD} Jahre voraus."
VAGUE = NoReading("vage", "Das ist kein bestimmter Zeitpunkt.")


def resolve(
    expression: str,
    at: datetime,
    zone: str = DEFAULT_ZONE,
    *,
    zeitlage: str = "angekuendigt",
    typ: str = "termin",
) -> Reading | Duration | NoReading:
    """Read `expression` as said at the instant `at` by someone living in `zone`.

    `zeitlage` is `angekuendigt` or `berichtet`, and picks the year or week that the words leave
    open. `typ` is the type of the timeline entry that the time is meant for.
    """
    try:
        found = read_expressions(expression)
        if len(found) > 1:
            raise UnreadableError("Das sind mehrere Zeitangaben.")
        now = local_time(at, zone)
        context = Context(now, past=zeitlage == "berichtet", deadline=typ == "deadline")
        step = found[0].first.step
        if step and step.minutes > 0 and (at.second or at.microsecond):
            # Times are whole minutes, and "in einer Minute" must never be early.
            context = replace(context, now=advance(now, Amount(minutes=1)))
        return _resolve(found[0].first, found[0].last, context, typ)
    except UnreadableError as error:
        return NoReading("unlesbar", str(error))
    except (OverflowError, ValueError):  # past the end of the calendar
        return NoReading("unlesbar", _TOO_FAR)


def bare_weekday(expression: str) -> int | None:
    """The weekday of an expression that says no more about the day than "am Montag"."""
    phrases = [found.first for found in parse(expression) or ()]
    only = len(phrases) == 1 and phrases[0].slots & DATE_SLOTS == {"weekday"}
    return phrases[0].weekday if only else None


def read_expressions(text: str) -> list[Expression]:
    found = parse(text) if len(text) <= LONGEST_EXPRESSION else None
    if not found:
        raise UnreadableError("Diese Zeitangabe kann ich nicht lesen.")
    return found


def local_time(at: datetime, zone: str) -> datetime:
    return at.astimezone(ZoneInfo(zone)).replace(second=0, microsecond=0)


def check_reach(reading: Reading, now: datetime, typ: str) -> Reading:
    far = reading.year_given and typ in _FAR_REACHING_TYPES
    earliest = now.date() - relativedelta(years=_LIFETIME if far else _YEARS_BACK)
    latest = now.date() + relativedelta(years=_LIFETIME if far else _YEARS_AHEAD)
    until = reading.recurrence.until if reading.recurrence else None
    if until and until.year > now.year + _LIFETIME:
        raise UnreadableError("Das Ende der Serie liegt zu weit voraus.")
    if reading.precision == "month":
        earliest = earliest.replace(day=1)
    if reading.start.date() < earliest or (reading.end or reading.start).date() > latest:
        raise UnreadableError(_TOO_FAR)
    return reading


def _resolve(
    first: Phrase, last: Phrase | None, context: Context, typ: str
) -> Reading | Duration | NoReading:
    if not (first.has_date or first.has_time or first.recurs or (last and not last.vague)):
        return _without_a_time(first)
    if first.offset:
        raise UnreadableError("Ich weiß nicht, wovon aus ich rechnen soll.")
    if typ in _YEARLY_TYPES and first.day and first.month and not first.recurs and not last:
        first = replace(first, every=Amount(months=12))
    if first.zone:
        context = replace(context, now=context.now.astimezone(ZoneInfo(first.zone)))
    if first.all_day and not first.slots & DATE_SLOTS:
        first = replace(first, relative_day=0)
    reading = (place_series if first.recurs else place)(first, last, context)
    return check_reach(replace(reading, lead=first.lead), context.now, typ)


def _without_a_time(phrase: Phrase) -> Duration | NoReading:
    if phrase.lead:
        return Duration(phrase.lead, is_lead=True)
    if amount := phrase.duration or phrase.offset:
        return Duration(amount, is_lead=phrase.direction == -1)
    return VAGUE
