"""Puts a phrase, or the two ends of a span, on the calendar."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from novaberg_german.times.clocks import DAY, advance, at_wall_time, times_of_day, wall_time
from novaberg_german.times.days import Days, Viewpoint, locate
from novaberg_german.times.phrase import DATE_SLOTS, TIME_SLOTS, Amount, Phrase
from novaberg_german.times.reading import Reading, UnreadableError
from novaberg_german.times.wording import render_clock

_MIDNIGHT = timedelta()
_COUNTS_FROM_TODAY = frozenset({"relative_day", "step", "period", "deixis"})


@dataclass(frozen=True, slots=True)
class Context:
    now: datetime
    past: bool = False
    deadline: bool = False

    @property
    def view(self) -> Viewpoint:
        return Viewpoint(self.now.date(), self.past)

    def midnight(self, day: date) -> datetime:
        return at_wall_time(day, _MIDNIGHT, self.now.tzinfo)


def place(first: Phrase, last: Phrase | None, context: Context) -> Reading:
    if last is None:
        return _lasting(_point(first, context), first.duration)
    if not first.has_date and not first.has_time:
        return replace(_point(last, context), until=True)
    if not first.has_time and not last.has_date:
        return _point(first.merged(last) or first, context)  # "morgen bis 12 Uhr"
    if first.clock and not first.has_date and not last.has_time and last.day:
        first = Phrase(day=first.clock.hour)  # "von 3 bis 7 Mai"
    if not first.has_date:
        first, last = first.merged(last.only(DATE_SLOTS)) or first, last.without(DATE_SLOTS)
    return _span(first, last, context)


def _point(phrase: Phrase, context: Context) -> Reading:
    now = context.now
    if phrase.since:
        start = advance(now, -phrase.since)
        if phrase.since.minutes:
            return Reading(start, "minute", now, time_given=True)
        return Reading(context.midnight(start.date()), "day", context.midnight(now.date()))
    if phrase.step and (phrase.step.minutes or phrase.step == Amount()):
        return Reading(advance(now, phrase.step), "minute", time_given=True)
    if not phrase.has_date and not phrase.has_time:
        raise UnreadableError("Ich erkenne darin keinen Tag.")
    if not phrase.has_date:
        return _next_time(phrase, context)
    days = locate(phrase, context.view)
    if context.deadline and phrase.qualifier == "Ende" and days.kind == "month":
        days = Days(days.last, days.last)
    reading = _at_time(phrase, days.first, context) if phrase.has_time else None
    if days.kind != "day" or reading is None:
        reading = _all_day(days, phrase, context)
    return replace(reading, year_given=phrase.year is not None)


def _all_day(days: Days, phrase: Phrase, context: Context) -> Reading:
    monthly = days.kind == "month"
    last = days.last.replace(day=1) if monthly else days.last
    return Reading(
        context.midnight(days.first),
        "month" if monthly else "day",
        context.midnight(last) if last != days.first else None,
        day_given=days.kind in ("day", "span"),
        time_given=phrase.has_time,
        open_range=days.kind == "range",
        qualifier=phrase.qualifier if monthly else None,
    )


def _at_time(phrase: Phrase, day: date, context: Context) -> Reading:
    today = phrase.relative_day == 0 and phrase.step is None
    times = times_of_day(replace(phrase, overnight=True) if today else phrase)
    start, *others = (at_wall_time(day, time, context.now.tzinfo) for time in times)
    if today and times[0] > DAY:
        # In the small hours, or looking back, "heute Nacht" is the night that has begun.
        earlier = at_wall_time(day, times[0] - DAY, context.now.tzinfo)
        start = earlier if context.past or earlier > context.now else start
    elif today and others and not context.past and start <= context.now:
        start = max(start, *others)
    return Reading(start, "minute", time_given=True, assumptions=_assumed(start, times))


def _next_time(phrase: Phrase, context: Context) -> Reading:
    times, now = times_of_day(phrase), context.now
    start = at_wall_time(now.date(), times[0] % DAY, now.tzinfo)
    past = context.past or bool(phrase.past)
    if start > now if past else start <= now:
        start = at_wall_time(now.date() + (-DAY if past else DAY), times[0] % DAY, now.tzinfo)
    assumptions = _assumed(start, times)
    return Reading(start, "minute", day_given=False, time_given=True, assumptions=assumptions)


def _assumed(start: datetime, times: list[timedelta]) -> tuple[str, ...]:
    return (f"{render_clock(start)} Uhr angenommen",) if len(times) > 1 else ()


def _lasting(reading: Reading, duration: Amount | None) -> Reading:
    if duration is None or reading.end or reading.precision == "month":
        return reading
    if reading.precision == "minute":
        return replace(reading, end=advance(reading.start, duration))
    if duration.minutes:
        return reading
    last = advance(advance(reading.start, duration), Amount(days=-1))
    return replace(reading, end=last) if last > reading.start else reading


def _span(first: Phrase, last: Phrase, context: Context) -> Reading:
    if first.clock and last.daypart and not first.daypart and not last.has_date:
        first = _sharing_daypart(first, last)
    if not last.has_date:
        reading = _point(first, context)
        if reading.precision != "minute":
            return reading
        return replace(reading, end=end_time(reading.start, last))
    start, end = _span_days(first, last, context.view)
    if end.last < start.first:
        raise UnreadableError("Das Ende liegt vor dem Anfang.")
    year_given = first.year is not None or last.year is not None
    if first.has_time or last.has_time:
        begin = _at_time(first, start.first, context)
        finish = _at_time(last if last.has_time else Phrase(daypart=24), end.last, context).start
        if finish < begin.start:
            raise UnreadableError("Das Ende liegt vor dem Anfang.")
        return replace(begin, end=finish, year_given=year_given)
    monthly = start.kind == end.kind == "month" and not (first.qualifier or last.qualifier)
    days = Days(start.first, end.last, "month" if monthly else "span")
    if not monthly:
        days = Days(_edge(start, first, days.first), _edge(end, last, days.last), "span")
    return replace(_all_day(days, Phrase(), context), year_given=year_given)


def _sharing_daypart(first: Phrase, last: Phrase) -> Phrase:
    """ "von 7 bis 9 Uhr abends", but not "von 10 bis 3 Uhr nachmittags"."""
    shared = replace(first, daypart=last.daypart)
    return shared if times_of_day(shared)[0] < times_of_day(last)[0] else first


def end_time(start: datetime, last: Phrase) -> datetime:
    """The first time after the start that the closing clock time can mean."""
    begins = wall_time(start)
    length = min((time - begins) % DAY or DAY for time in times_of_day(last.only(TIME_SLOTS)))
    return at_wall_time(start.date(), begins + length, start.tzinfo)


def last_day(phrase: Phrase, view: Viewpoint) -> date:
    """The day on which something ends that lasts until the phrase."""
    days = locate(phrase, view)
    return _edge(days, phrase, days.last)


def _edge(days: Days, phrase: Phrase, default: date) -> date:
    if days.kind != "month" or phrase.qualifier is None:
        return default
    middle = days.first.replace(day=15)
    return {"Anfang": days.first, "Mitte": middle, "Ende": days.last}[phrase.qualifier]


def _span_days(first: Phrase, last: Phrase, view: Viewpoint) -> tuple[Days, Days]:
    """Each end borrows from the other what it leaves out: "vom 3. bis 7. Mai"."""
    if first.weekday is not None and not first.slots & _COUNTS_FROM_TODAY and last.period:
        first = replace(first, period=last.period) if last.weekday is not None else first
    open_month = first.day is not None and first.month is None and last.month is not None
    open_year = first.month is not None and first.year is None and last.year is not None
    if open_month or open_year:
        end = locate(last, view)
        return locate(first, Viewpoint(end.last, past=True)), end
    start = locate(first, view)
    if last.slots & _COUNTS_FROM_TODAY:
        return start, locate(last, replace(view, past=False))
    return start, locate(last, Viewpoint(start.first))
