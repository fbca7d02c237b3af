"""Each person has one birthday entry, however often and in whichever words it is told."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from novaberg_contracts.fakten import Entity
from novaberg_contracts.timeline import Entry, Person, Recurrence
from novaberg_contracts.triples import BirthDate, Mention
from novaberg_german.birthdates import birth_date, in_year, with_year
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS
from novaberg_german.text.names import fold, name_key, name_keys
from novaberg_timeline.domain.gate import Verdict
from novaberg_timeline.domain.occurrences import day_span
from novaberg_timeline.domain.people import person_of
from novaberg_timeline.domain.versions import Write, revised

Known = tuple[Mention, Entity | None]
"""Someone as they were named, and the one entity that fits."""

_JUST_BEEN_DAYS = 7


def is_same_person(one: Known, other: Known) -> bool:
    if one[1] or other[1]:
        return one[1] is not None and other[1] is not None and one[1].id == other[1].id
    return _is_called_alike(one[0], other[0])


def new_entry(
    who: Known, born: BirthDate, now: datetime, zone: str, turn: int, new_id: UUID
) -> Entry:
    """It starts with the next birthday, or with one that has only just been."""
    mention, entity = who
    today = now.astimezone(ZoneInfo(zone)).date()
    days = (in_year(born, y) for y in range(today.year - 1, today.year + 2))
    first = next(day for day in days if (today - day).days <= _JUST_BEEN_DAYS)
    is_own = mention.selbst or (entity and entity.selbst)
    return Entry(
        id=new_id,
        typ="geburtstag",
        titel="Mein Geburtstag" if is_own else _title(mention, entity),
        details=with_year(None, born.jahr),
        zeit=day_span(first, first, zone),
        wiederholung=Recurrence(takt="yearly", tag=born.tag if first.day != born.tag else None),
        personen=() if is_own else (person_of(mention, entity),),
        turn=turn,
    )


def decide(told: Entry, old: Entry | None) -> Verdict:
    """What was told last holds. A year of birth stays until another is told."""
    if old is None:
        return Verdict("angelegt", told, Write("angelegt", told))
    before, born = birth_date(old), birth_date(told)
    is_moved = (before.tag, before.monat) != (born.tag, born.monat)
    entry = old.model_copy(
        update={
            "details": with_year(old.details, born.jahr or before.jahr),
            "vorlauf": told.vorlauf or old.vorlauf,
            "personen": _linked(old.personen, told.personen),
            **({"zeit": told.zeit, "wiederholung": told.wiederholung} if is_moved else {}),
        }
    )
    if entry == old:
        return Verdict("identisch", old)
    write = Write("verschoben" if is_moved else "geaendert", revised(entry))
    if is_moved or (born.jahr and before.jahr and born.jahr != before.jahr):
        return Verdict("verschoben", write.entry, write)
    return Verdict("angelegt" if born.jahr and not before.jahr else "identisch", write.entry, write)


def united(entries: Sequence[Entry]) -> list[Write]:
    """Two people have turned out to be one: the entry that was told last takes in the other."""
    writes = []
    kept: dict[UUID, Entry] = {}
    for entry in sorted(entries, key=lambda entry: -entry.turn):
        person = entry.personen[0].entity_id if len(entry.personen) == 1 else None
        if person is None or (newer := kept.setdefault(person, entry)) is entry:
            continue
        writes.append(Write("geloescht", revised(entry, zustand="geloescht")))
        if (jahr := birth_date(entry).jahr) and not birth_date(newer).jahr:
            kept[person] = revised(newer, details=with_year(newer.details, jahr))
            writes.append(Write("geaendert", kept[person]))
    return writes


def _linked(old: tuple[Person, ...], told: tuple[Person, ...]) -> tuple[Person, ...]:
    return old if any(person.entity_id for person in old) else told or old


def _is_called_alike(one: Mention, other: Mention) -> bool:
    if one.selbst or other.selbst:
        return one.selbst == other.selbst
    if one.name and other.name:
        return name_key(one.name) in name_keys(other.name) or name_key(other.name) in name_keys(
            one.name
        )
    if one.name or other.name or not (one.link and other.link):
        return False
    is_alike = (one.link.beziehung, one.link.rolle) == (other.link.beziehung, other.link.rolle)
    return is_alike and _is_called_alike(one.link.anker, other.link.anker)


def _title(mention: Mention, entity: Entity | None) -> str:
    name = (entity and entity.name) or mention.name
    called = name or _described(mention)
    return (
        f"Geburtstag von {called}"
        if name or fold(called) in FORMS_OF_ADDRESS
        else f"Geburtstag {called}"
    )


def _described(mention: Mention) -> str:
    if mention.name or mention.link is None:
        return mention.name or ""
    link = mention.link
    return link.wort if link.anker.selbst else f"{link.wort} von {_described(link.anker)}"
