"""Duplicates and conflicts of an entry that is about to be written."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from novaberg_contracts.timeline import Entry
from novaberg_timeline.domain.occurrences import Window, current, local_day, within
from novaberg_timeline.domain.people import same_person
from novaberg_timeline.domain.titles import same_title, stems
from novaberg_timeline.domain.traits import TRAITS
from novaberg_timeline.domain.tuning import Tuning


def reach(entry: Entry, now: datetime, tuning: Tuning) -> Window:
    """Where the entries lie that this one could clash with."""
    first = Window.of(current(entry, now).zeit)
    repeats = entry.wiederholung is not None and TRAITS[entry.typ].binds
    end = first.end + (tuning.conflict_horizon if repeats else timedelta())
    return Window(first.start - timedelta(days=1), end + timedelta(days=1))


def duplicates(entry: Entry, others: Sequence[Entry], now: datetime) -> list[Entry]:
    """Occurrences of entries with this title on its day, or month entries that hold the day."""
    if not TRAITS[entry.typ].own:
        return []
    first = current(entry, now)
    alike = [other for other in others if _same_thing(entry, other)]
    day = Window.days(local_day(first), local_day(first), first.zeit.zone)
    found = within(alike, Window.of(first.zeit) if first.zeit.praezision == "month" else day)
    if not found and TRAITS[entry.typ].yearly:
        # Nobody has two birthdays.
        return [current(other, now) for other in alike if other.typ == entry.typ]
    return found


def says_nothing_new(entry: Entry, duplicate: Entry, now: datetime) -> bool:
    """The time is the same as the duplicate's, or a coarser one."""
    new, old = current(entry, now).zeit, duplicate.zeit
    if entry.wiederholung and _rhythm(entry) != _rhythm(duplicate):
        return False
    if new.praezision == old.praezision:
        return new.start == old.start and new.ende in (None, old.ende)
    return new.ende is None and Window.of(new).contains(Window.of(old))


def overlapping(
    entry: Entry, others: Sequence[Entry], now: datetime, tuning: Tuning
) -> tuple[list[Entry], list[Entry]]:
    """The entries in conflict with this one, and the overlaps that are only worth a mention."""
    if not _takes_time(entry):
        return [], []
    window = reach(entry, now, tuning)
    own = [_busy(occurrence, tuning) for occurrence in within([entry], window)]
    binding = (other for other in others if other.id != entry.id and _takes_time(other))
    first_overlaps: dict[UUID, Entry] = {}
    for other in within(binding, window):
        if other.id not in first_overlaps and any(map(_busy(other, tuning).overlaps, own)):
            first_overlaps[other.id] = other
    found = list(first_overlaps.values())
    conflicts = [o for o in found if o.zeit.praezision == entry.zeit.praezision == "minute"]
    return conflicts, [other for other in found if other not in conflicts]


def _takes_time(entry: Entry) -> bool:
    return TRAITS[entry.typ].binds and entry.zeit.praezision != "month"


def _busy(entry: Entry, tuning: Tuning) -> Window:
    zeit = entry.zeit
    if entry.typ == "termin" and zeit.praezision == "minute" and zeit.ende is None:
        return Window(zeit.start, zeit.start + tuning.termin_length)
    return Window.of(zeit)


def _same_thing(entry: Entry, other: Entry) -> bool:
    if not TRAITS[other.typ].own or other.id in (entry.id, entry.serie_id):
        return False
    if entry.personen and other.personen:
        if not any(same_person(one, two) for one in entry.personen for two in other.personen):
            return False
        if entry.typ == other.typ == "geburtstag":
            return True
    if (entry.typ == "erinnerung") != (other.typ == "erinnerung") and entry.zeit != other.zeit:
        return False
    if entry.typ == other.typ == "geburtstag":
        # "Geburtstag" alone lies within every such title.
        return same_title(entry.titel, other.titel) and len(stems(entry.titel)) == len(
            stems(other.titel)
        )
    return same_title(entry.titel, other.titel)


def _rhythm(entry: Entry) -> tuple[object, ...] | None:
    rule = entry.wiederholung
    return (rule.takt, rule.intervall, rule.wochentage, rule.nter, rule.regel) if rule else None
