"""An import before it is carried out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from novaberg_contracts.imports import Contact, ImportedText
from novaberg_contracts.timeline import Entry
from novaberg_gateway.imports.report import ImportReport
from novaberg_gateway.store.imported import Known

T = TypeVar("T")


@dataclass(frozen=True)
class Ground:
    """What the pair holds when the import is planned."""

    pair: str
    zone: str
    now: datetime
    import_id: UUID
    next_turn: int
    known: Sequence[Known]
    failed: Sequence[int]
    """The texts of parts that a service missed. They are taken back, and imported anew."""


@dataclass(frozen=True, slots=True)
class Item:
    text: ImportedText
    contact: Contact | None = None
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Plan:
    ground: Ground
    items: Sequence[Item]
    report: ImportReport


def in_parts(
    things: Iterable[T], size: Callable[[T], int], most: int, largest: int
) -> Iterator[list[T]]:
    """Runs of at most `most` things. Only a single thing makes one larger than `largest`."""
    part: list[T] = []
    total = 0
    for thing in things:
        if part and (len(part) == most or total + size(thing) > largest):
            yield part
            part, total = [], 0
        part.append(thing)
        total += size(thing)
    if part:
        yield part
