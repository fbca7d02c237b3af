"""Brings entries into line with a calendar file. The file wins."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from novaberg_contracts.imports import is_imported
from novaberg_contracts.timeline import Entry, Imported
from novaberg_timeline.domain.versions import Write, revised


def import_writes(
    items: Sequence[Imported], known: Mapping[UUID, Entry], detached: Sequence[Entry], turn: int
) -> Iterator[Write]:
    """`detached` are the stored occurrences of these entries that stand on their own."""
    for item in items:
        if write := _write(item.entry, known.get(item.entry.id), turn):
            yield write
    in_file = {own for item in items for own in (item.entry.id, *item.einzelne)}
    for entry in detached:
        if entry.id not in in_file:
            yield Write("geloescht", revised(entry, zustand="geloescht", details=None))


def _write(new: Entry, old: Entry | None, turn: int) -> Write | None:
    if new.zustand != "aktiv":
        if old is None or old.zustand != "aktiv":
            return None
        return Write("abgesagt", revised(old, zustand="abgesagt", details=new.details))
    # A contact's entry stems from its card.
    turn = new.turn if is_imported(new.turn) else old.turn if old else turn
    if old is None:
        return Write("angelegt", new.model_copy(update={"turn": turn}))
    # A file knows people by name at most, and must not undo their links.
    keeps_people = not new.personen or _names(new) == _names(old)
    personen = old.personen if keeps_people else new.personen
    new = new.model_copy(update={"version": old.version, "turn": turn, "personen": personen})
    if new == old:
        return None
    return Write("geaendert" if new.zeit == old.zeit else "verschoben", revised(new))


def _names(entry: Entry) -> list[str]:
    return [person.name for person in entry.personen]
