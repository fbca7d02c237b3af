"""Which entry an order means."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from novaberg_contracts.timeline import Entry
from novaberg_german.times import Reading, wall_time
from novaberg_timeline.domain.occurrences import Window, current, local_day, upcoming_first, within
from novaberg_timeline.domain.readings import when_of
from novaberg_timeline.domain.titles import hits, stems, title_within

_HALF_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class Target:
    entry: Entry
    occurrence: Entry
    """The occurrence that was named, or else the next one."""
    named: bool = False


def matching(entries: Sequence[Entry], search: str) -> list[Entry]:
    """Entries with every word of the search; failing that, those whose title it contains."""
    words = stems(search)
    whole = [entry for entry in entries if hits(entry, words) == len(words)]
    return whole or [entry for entry in entries if title_within(entry.titel, search)]


def day_of(reading: Reading) -> Window:
    """A named time narrows to its whole day, as people name times roughly."""
    when = when_of(reading)
    if when.praezision != "minute":
        return Window.of(when)
    return Window.days(reading.start.date(), (reading.end or reading.start).date(), when.zone)


def narrowed(
    entries: Sequence[Entry], reading: Reading, weekday: int | None, now: datetime
) -> list[Entry]:
    """The occurrences at the time named. A bare weekday may also mean one of a later week."""
    upcoming = [current(entry, now) for entry in entries]
    found = within(entries, day_of(reading)) if reading.day_given or not reading.time_given else []
    found = [o for o in found if o.zeit.praezision != "month"] or found
    if not found and weekday is not None:
        found = [o for o in upcoming if local_day(o).weekday() == weekday]
    if reading.precision != "minute":
        return found
    exact = [o for o in (found if reading.day_given else upcoming) if _at_clock(o, reading)]
    near = [o for o in found if abs(o.zeit.start - reading.start) <= timedelta(hours=4)]
    return exact or near or [o for o in found if o.zeit.praezision != "minute"]


def without_strays(entries: Sequence[Entry]) -> list[Entry]:
    """A series stands for its moved occurrences too, unless a date picks one of them."""
    ids = {entry.id for entry in entries}
    return [entry for entry in entries if entry.serie_id not in ids]


def choose(occurrences: Sequence[Entry], now: datetime) -> list[Entry]:
    """One occurrence of each entry. If any is upcoming, the past ones are out of the question."""
    firsts = {entry.id: entry for entry in reversed(upcoming_first(occurrences, now))}
    ranked = upcoming_first(firsts.values(), now)
    return [entry for entry in ranked if entry.zeit.upcoming(now)] or ranked


def _at_clock(entry: Entry, reading: Reading) -> bool:
    apart = wall_time(entry.zeit.local_start) - wall_time(reading.start)
    return entry.zeit.praezision == "minute" and not (
        apart % _HALF_DAY if reading.assumptions else apart
    )
