"""The calendar around the speaking time, as every reply sees it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from novaberg_contracts.timeline import Entry, Termine, When
from novaberg_contracts.triples import Zeitlage
from novaberg_german.times import NoReading, Reading, resolve
from novaberg_timeline.domain.occurrences import Window, day_span, upcoming_first, within
from novaberg_timeline.domain.readings import when_of
from novaberg_timeline.domain.targets import day_of
from novaberg_timeline.domain.traits import TRAITS
from novaberg_timeline.domain.tuning import Tuning


def days_around(now: datetime, zone: str, tuning: Tuning) -> When:
    today = now.astimezone(ZoneInfo(zone)).date()
    return day_span(today - timedelta(tuning.days_back), today + timedelta(tuning.days_ahead), zone)


def termine(
    near: Sequence[Entry],
    of_acute_people: Sequence[Entry],
    window: Window,
    now: datetime,
    tuning: Tuning,
) -> Termine:
    found = upcoming_first(within(near, window), now)
    own = [entry for entry in found if TRAITS[entry.typ].own]
    # The people being talked about come first, so that the cap spares their events.
    acute = [e for e in of_acute_people if e.typ == "ereignis" and e.zeit.upcoming(now)]
    events = {e.id: e for e in (*upcoming_first(acute, now), *found) if e.typ == "ereignis"}
    return Termine(
        eigene=tuple(own[: tuning.own_lines]),
        ereignisse=tuple(upcoming_first(list(events.values())[: tuning.event_lines], now)),
        ausgelassen=max(len(own) - tuning.own_lines, 0),
    )


def asked_range(
    expression: str, zeitlage: Zeitlage | None, now: datetime, zone: str, tuning: Tuning
) -> When | NoReading:
    """The days that a question is about. "demnächst" gives the days around now."""
    reading = resolve(expression, now, zone, zeitlage=zeitlage or "angekuendigt")
    if isinstance(reading, NoReading) and reading.kind != "vage":
        return reading
    if not isinstance(reading, Reading):
        return days_around(now, zone, tuning)
    first = now if reading.until else reading.start
    last = day_of(reading).end - timedelta(minutes=1)
    if reading.precision == "month" and not reading.until:
        return when_of(reading)
    days = [t.astimezone(ZoneInfo(zone)).date() for t in (first, last)]
    return day_span(min(days), max(days), zone)
