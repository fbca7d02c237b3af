"""When an entry takes place. A series is unrolled only as far as it is read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import Self
from zoneinfo import ZoneInfo

from novaberg_contracts.timeline import Entry, When
from novaberg_german.times import Reading, at_wall_time, series_days, wall_time
from novaberg_timeline.domain.readings import rule_of, when_of


@dataclass(frozen=True)
class Window:
    """From `start` up to, but without, `end`."""

    start: datetime
    end: datetime

    @classmethod
    def of(cls, when: When) -> Self:
        return cls(when.start, max(when.vorbei_ab, when.start + timedelta(minutes=1)))

    @classmethod
    def days(cls, first: date, last: date, zone: str) -> Self:
        return cls.of(day_span(first, last, zone))

    def overlaps(self, other: "Window") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Window") -> bool:
        return self.start <= other.start and other.end <= self.end


def day_span(first: date, last: date, zone: str) -> When:
    start, end = (at_wall_time(day, timedelta(), ZoneInfo(zone)) for day in (first, last))
    return when_of(Reading(start, "day", end if last != first else None))


def local_day(entry: Entry) -> date:
    return entry.zeit.local_start.date()


def occurrences(entry: Entry, since: datetime) -> Iterator[Entry]:
    """The occurrences that are not yet past at `since`, in order."""
    series, zeit = entry.wiederholung, entry.zeit
    if series is None:
        if zeit.upcoming(since):
            yield entry
        return
    begun = since - (zeit.vorbei_ab - zeit.start) - timedelta(days=2)
    for day in series_days(rule_of(series), local_day(entry), begun.date()):
        if day not in series.ausnahmen and (when := on_day(zeit, day)).upcoming(since):
            yield entry.model_copy(update={"zeit": when})


def within(entries: Iterable[Entry], window: Window) -> list[Entry]:
    """Every occurrence that overlaps the window, by start."""
    found = [
        occurrence
        for entry in entries
        for occurrence in takewhile(
            lambda o: o.zeit.start < window.end, occurrences(entry, window.start)
        )
        if window.overlaps(Window.of(occurrence.zeit))
    ]
    return sorted(found, key=lambda entry: (entry.zeit.start, entry.titel))


def current(entry: Entry, now: datetime) -> Entry:
    """The next occurrence, or the entry as it stands if none is left."""
    return next(occurrences(entry, now), entry)


def seen_from(occurrence: Entry, zone: str) -> Entry:
    """A time is told in the user's zone, though its series may keep another's clock."""
    if occurrence.zeit.praezision != "minute":
        return occurrence
    return occurrence.model_copy(update={"zeit": occurrence.zeit.model_copy(update={"zone": zone})})


def upcoming_first(entries: Iterable[Entry], now: datetime) -> list[Entry]:
    """Upcoming ones by start, then past ones, newest first."""

    def rank(entry: Entry) -> tuple[bool, float]:
        start = entry.zeit.start.timestamp()
        return (False, start) if entry.zeit.upcoming(now) else (True, -start)

    return sorted(entries, key=rank)


def on_day(when: When, day: date) -> When:
    """The same wall-clock times and length, beginning on another day."""
    start, end = when.local_start, when.local_ende
    if end is not None:
        end = at_wall_time(day + (end.date() - start.date()), wall_time(end), end.tzinfo)
    start = at_wall_time(day, wall_time(start), start.tzinfo)
    return when_of(Reading(start, when.praezision, end and max(start, end)))


def last_moment(entry: Entry) -> datetime | None:
    """When the last occurrence is over; None for a series without an end."""
    if entry.wiederholung is None:
        return entry.zeit.vorbei_ab
    last_day = entry.wiederholung.bis
    return on_day(entry.zeit, last_day).vorbei_ab if last_day else None
