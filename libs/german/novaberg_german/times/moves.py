"""Resolves the new time of an entry that is being moved."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from novaberg_german.times.clocks import advance, at_wall_time, times_of_day, wall_time
from novaberg_german.times.days import weekday_after, weekday_before
from novaberg_german.times.phrase import DATE_SLOTS, Amount, Phrase
from novaberg_german.times.placing import Context, place
from novaberg_german.times.reading import NoReading, Reading, UnreadableError
from novaberg_german.times.resolver import (
    DEFAULT_ZONE,
    VAGUE,
    check_reach,
    local_time,
    read_expressions,
)
from novaberg_german.times.series import place_series

_NO_TIME = NoReading("zu_fein", "Der Eintrag hat noch keine Uhrzeit.")
_MORNING, _EVENING = timedelta(hours=8), timedelta(hours=17)
_LATE_EVENING, _NIGHT = timedelta(hours=19), timedelta(hours=22)
_NO_DAY = NoReading("zu_fein", "Der Eintrag hat noch keinen Tag.")


def resolve_move(
    expression: str,
    old: Reading,
    at: datetime,
    zone: str = DEFAULT_ZONE,
    *,
    earlier: bool = False,
    typ: str = "termin",
) -> Reading | NoReading:
    """The new time, which keeps all of the old one that the words do not change.

    `earlier` says that the verb was "vorziehen". Of "von Montag auf Freitag" the last time counts.
    """
    try:
        found = read_expressions(expression)[-1]
        context = Context(local_time(at, zone), deadline=typ == "deadline")
        phrase = found.first
        earlier = phrase.direction == -1 if phrase.direction else earlier
        moved = _move(phrase, found.last, old, context, earlier=earlier)
        if isinstance(moved, NoReading):
            return moved
        return check_reach(_keeping_length(moved, old), context.now, typ)
    except UnreadableError as error:
        return NoReading("unlesbar", str(error))
    except (OverflowError, ValueError):  # past the end of the calendar
        return NoReading("unlesbar", "Dieses Datum gibt es nicht.")


def _move(
    phrase: Phrase, last: Phrase | None, old: Reading, context: Context, *, earlier: bool
) -> Reading | NoReading:
    if phrase.recurs:
        return keeping_time(place_series(phrase, last, context), old)
    if not (phrase.has_date or phrase.has_time or last):
        amount = phrase.offset or phrase.lead or phrase.duration
        if amount is None:
            return VAGUE
        return _offset(old, -amount if earlier or phrase.lead else amount)
    if phrase.offset and not phrase.has_date:  # "einen Tag später um 10"
        shifted = _offset(old, -phrase.offset if earlier else phrase.offset)
        if isinstance(shifted, NoReading):
            return shifted
        old = shifted
    if not (phrase.has_date or (last and last.has_date)) and old.precision == "month":
        return _NO_DAY
    phrase = _on_old_day(phrase, last, old, context.now.date(), earlier=earlier)
    return keeping_time(place(_with_nearer_half(phrase, old), last, context), old)


def _offset(old: Reading, amount: Amount) -> Reading | NoReading:
    if old.precision == "month" and (amount.days or amount.minutes):
        return _NO_DAY
    if old.precision == "day" and amount.minutes:
        return _NO_TIME
    end = advance(old.end, amount) if old.end and old.precision == "month" else None
    return Reading(advance(old.start, amount), old.precision, end)


def _on_old_day(
    phrase: Phrase, last: Phrase | None, old: Reading, today: date, *, earlier: bool
) -> Phrase:
    """Spells out the day wherever it counts from the old entry and not from today."""
    day, slots = old.start.date(), phrase.slots & DATE_SLOTS
    if phrase.weekday is not None and slots <= {"weekday", "deixis"} and phrase.deixis != 0:
        if old.precision == "month":
            return phrase
        deixis = phrase.deixis or 1
        backwards = deixis < 0 or (earlier and phrase.deixis is None)
        day = (weekday_before if backwards else weekday_after)(day, phrase.weekday)
        day += relativedelta(weeks=deixis - 1 if deixis > 0 else deixis + 1)
    elif phrase.day and slots == {"day"} and not (last and last.month):
        month = _month_of_bare_day(phrase.day, old, today, earlier=earlier)
        return replace(phrase, year=month.year, month=month.month)
    elif slots or (last and last.has_date):
        return phrase
    return replace(phrase.without(DATE_SLOTS), year=day.year, month=day.month, day=day.day)


def _month_of_bare_day(day: int, old: Reading, today: date, *, earlier: bool) -> date:
    """ "auf den 5." is the 5th nearest to the old entry that is still to come."""
    was = old.start.date()
    if old.precision == "month":
        return was
    options = [was + relativedelta(months=step, day=day) for step in (-1, 0, 1)]
    open_days = [d for d in options if d >= today and (d < was or not earlier)] or [was]
    return min(open_days, key=lambda option: abs(option - was))


def _with_nearer_half(phrase: Phrase, old: Reading) -> Phrase:
    if phrase.clock is None or phrase.daypart or old.precision != "minute":
        return phrase
    usual, was = times_of_day(phrase)[0], wall_time(old.start)
    # What was in office hours stays in them: "um 8" after 15:30 is the morning.
    is_by_day = all(time < _EVENING for time in (usual, was)) and was >= _MORNING
    nearer = usual if is_by_day else min(times_of_day(phrase), key=lambda time: abs(time - was))
    # Only what was in the late evening moves into the night: "um 10" after 18:00 is the morning.
    nearer = usual if nearer >= _NIGHT and was < _LATE_EVENING else nearer
    hour = int(nearer.total_seconds()) // 3600
    return replace(phrase, clock=replace(phrase.clock, hour=hour, literal=True))


def keeping_time(new: Reading, old: Reading) -> Reading:
    if old.precision != "minute" or new.precision != "day" or new.end:
        return new
    start = at_wall_time(new.start.date(), wall_time(old.start), old.start.tzinfo)
    return replace(new, start=start, precision="minute")


def _keeping_length(new: Reading, old: Reading) -> Reading:
    """Several months only say how unsure the time was, so their length is not kept."""
    if new.end or old.end is None or new.precision != old.precision or new.precision == "month":
        return new
    if new.precision == "minute":
        length = Amount(minutes=round((old.end.timestamp() - old.start.timestamp()) / 60))
    else:
        length = Amount(days=(old.end.date() - old.start.date()).days)
    return replace(new, end=advance(new.start, length))
