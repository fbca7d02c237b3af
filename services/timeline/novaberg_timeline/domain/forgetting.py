"""An entry as a request to forget sees it, and what is left of it afterwards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from novaberg_contracts.forgetting import Kept, Removal
from novaberg_contracts.timeline import Entry
from novaberg_german.forgetting.things import as_kept
from novaberg_timeline.domain.versions import Write, revised

_UNASKED = ("ereignis", "geburtstag", "jahrestag", "erinnerungs_anker")


@dataclass(frozen=True)
class Version:
    turn: int
    entry: Entry


def lines_of(entry: Entry) -> tuple[str, ...]:
    names = (person.name for person in entry.personen if person.name not in entry.titel)
    return (" ".join((entry.titel, *names)), *(entry.details or "").splitlines())


def kept(entry: Entry, history: Sequence[Version]) -> Kept:
    versions = [(version.turn, lines_of(version.entry)) for version in history]
    thing = as_kept(entry.id, entry.version, lines_of(entry), versions)
    return thing.model_copy(
        update={
            "art": "ereignis" if entry.typ in _UNASKED else "termin",
            "people": tuple(person.entity_id for person in entry.personen if person.entity_id),
            "is_active": entry.zustand == "aktiv",
        }
    )


def without(
    entry: Entry, history: Sequence[Version], removal: Removal, turns: Collection[int]
) -> Write:
    before = [version.entry for version in history if version.turn not in turns]
    if removal.umfang == "aenderung" and before:
        restored = before[-1].model_copy(update={"version": entry.version})
        return Write("vergessen", revised(restored, personen=entry.personen))
    if removal.umfang == "zeilen":
        meant = next((v.entry for v in history if v.entry.version == removal.version), entry)
        gone = {line for n, line in enumerate(lines_of(meant)) if n in removal.zeilen}
        details = "\n".join(line for line in lines_of(entry)[1:] if line not in gone)
        return Write("vergessen", revised(entry, details=details or None))
    blank = revised(entry, zustand="geloescht", titel="", details=None, personen=(), art=None)
    return Write("vergessen", blank)
