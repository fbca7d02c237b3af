"""The events that share a UID: a series, and the occurrences that differ from it."""

from datetime import UTC, datetime

from novaberg_contracts.timeline import Entry
from novaberg_gateway.ical.events import Event
from novaberg_gateway.ical.identity import named
from novaberg_gateway.ical.result import Unreadable

MAX_EXCEPTIONS = 3000


def entries_of(uid: str, main: Event | None, changed: list[Event]) -> list[Entry]:
    """An occurrence that differs is an entry of its own, and an exception of its series."""
    if any(event.component["RECURRENCE-ID"].params.get("RANGE") for event in changed):
        raise Unreadable("rule", "it changes from one occurrence on (RANGE=THISANDFUTURE)")
    own = {_replaced(event, main): event for event in changed}
    entries = [_single(event, _uid(uid, moment)) for moment, event in own.items()]
    if main is None:
        return entries
    series, deleted, extra = main.entry(uid), main.moments("EXDATE"), main.moments("RDATE")
    if len(deleted) + len(extra) + len(own) > MAX_EXCEPTIONS:
        raise Unreadable("rule", f"it has more than {MAX_EXCEPTIONS:,} exceptions")
    gone = {*deleted, *own}
    for moment in sorted(set(extra) - gone - {main.start}):
        entry_id, name = named(_uid(uid, moment))
        once = {"id": entry_id, "uid": name, "zeit": main.when(moment), "wiederholung": None}
        entries.append(series.model_copy(update=once))
    shared = {"serie_id": series.id} | (
        {} if series.zustand == "aktiv" else {"zustand": "abgesagt"}
    )
    entries = [entry.model_copy(update=shared) for entry in entries]
    if series.wiederholung is None:
        return entries if main.start in gone else [series, *entries]
    days = tuple(sorted({moment.date() for moment in gone}))
    rule = series.wiederholung.model_copy(update={"ausnahmen": days})
    return [series.model_copy(update={"wiederholung": rule}), *entries]


def _replaced(event: Event, main: Event | None) -> datetime:
    original = event.component["RECURRENCE-ID"]
    return (main or event).in_series(original.dt, original.params.get("TZID"))


def _single(event: Event, uid: str) -> Entry:
    # Some programs repeat the series' rule in each changed occurrence.
    event.component.pop("RRULE", None)
    return event.entry(uid)


def _uid(series: str, moment: datetime) -> str:
    return f"{series}#{moment.astimezone(UTC):%Y%m%dT%H%MZ}"
