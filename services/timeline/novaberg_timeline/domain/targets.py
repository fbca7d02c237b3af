"""Which entry an order means."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from novaberg_contracts.timeline import CalendarForm, Entry
from novaberg_german.times import Reading, resolve, wall_time
from novaberg_timeline.domain.occurrences import Window, current, local_day, upcoming_first, within
from novaberg_timeline.domain.readings import reading_of, when_of
from novaberg_timeline.domain.titles import hits, stems, title_within
from novaberg_timeline.domain.traits import TRAITS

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


def closest(entries: Sequence[Entry], search: str) -> list[Entry]:
    """The user's own entries that have most words of the search, and at least half."""
    words = stems(search)
    own = [entry for entry in entries if TRAITS[entry.typ].own and not TRAITS[entry.typ].yearly]
    best = max((hits(entry, words) for entry in own), default=0)
    return [entry for entry in own if hits(entry, words) == best and 2 * best >= len(words)]


def without_reminders(entries: Sequence[Entry]) -> list[Entry]:
    """A reminder that carries an appointment's title is not what that title means."""
    titles = [entry.titel for entry in entries if entry.typ == "termin"]
    return [e for e in entries if e.typ != "erinnerung" or e.titel not in titles]


def day_kept(form: CalendarForm, found: Sequence[Entry], at: datetime, zone: str) -> Reading | None:
    """The day of the occurrence that a move of a series means, where only its new time says so.

    "Chor ist morgen erst um acht" is about tomorrow's, and "diesmal am 19." about the nearest.
    """
    new = resolve(form.zeitausdruck or "", at, zone)
    series = [entry for entry in found if entry.wiederholung and not TRAITS[entry.typ].yearly]
    if not (series and isinstance(new, Reading) and new.day_given) or new.recurrence:
        return None
    day, reach = new.start.date(), timedelta(days=3 if form.umfang == "einzeln" else 0)
    around = within(series, Window.days(day - reach, day + reach, zone))
    nearest = min(around, key=lambda each: abs(local_day(each) - day), default=None)
    return reading_of(nearest.zeit) if nearest else None


def picked(entries: Sequence[Entry], start: datetime) -> Target | None:
    """The occurrence that begins then. None if it has moved or gone since it was shown."""
    for entry in entries:
        for occurrence in within([entry], Window(start, start + timedelta(minutes=1))):
            if occurrence.zeit.start.timestamp() == start.timestamp():
                return Target(entry, occurrence, named=True)
    return None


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
