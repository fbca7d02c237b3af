"""What a turn wrote, and taking it back.

No event holds a write's wording. The service that keeps the thing words it from its versions when
asked, so the wording goes when the thing is forgotten.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, Protocol
from uuid import UUID

from pydantic import Field

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.fakten import Merge
from novaberg_contracts.gedaechtnis import Outdated
from novaberg_contracts.timeline import Entry

WriteArt = Literal["fakt", "termin", "notiz", "regel", "zusammenlegung"]
WriteZustand = Literal["gilt", "zurueckgenommen", "ueberholt"]
"""Only what `gilt` can be undone. `ueberholt`: a later turn has changed the same thing."""

TURNS_AT_ONCE, MOST_LISTED, LONGEST_TEXT = 50, 20, 240
"""Together they keep an answer within one NATS message."""


class Write(Value):
    turn: int
    id: UUID
    """Of the fact, entry, item or retired entity."""
    art: WriteArt
    text: str
    """In German, for the user."""
    zustand: WriteZustand


class Writes(Value):
    writes: tuple[Write, ...] = ()


class Revised(Protocol):
    """A thing that a turn changed."""

    @property
    def stands(self) -> bool:
        """It is still as the turn left it."""

    @property
    def is_back(self) -> bool:
        """It is as the turn found it."""


def zustand_of(revisions: Sequence[Revised]) -> WriteZustand:
    """Of revisions that are undone together."""
    if all(revision.stands for revision in revisions):
        return "gilt"
    return "zurueckgenommen" if all(revision.is_back for revision in revisions) else "ueberholt"


def abridged(writes: Iterable[Write]) -> tuple[Write, ...]:
    """By turn. Of a turn with very many, the last one listed stands for the rest."""
    listed: list[Write] = []
    for _, of_turn in groupby(sorted(writes, key=_turn), _turn):
        own = list(of_turn)
        listed += map(_shortened, own[:MOST_LISTED])
        if rest := own[MOST_LISTED:]:
            standing = next((write for write in rest if write.zustand == "gilt"), rest[0])
            listed.append(standing.model_copy(update={"text": f"… und {len(rest)} weitere"}))
    return tuple(listed)


def _turn(write: Write) -> int:
    return write.turn


def _shortened(write: Write) -> Write:
    text = " ".join(write.text.split())
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT].rsplit(' ', 1)[0]} …"
    return write.model_copy(update={"text": text})


class ListFactWrites(Query[Writes], type="fakten.writes"):
    turns: tuple[int, ...] = Field(max_length=TURNS_AT_ONCE)


class ListEntryWrites(Query[Writes], type="timeline.writes"):
    turns: tuple[int, ...] = Field(max_length=TURNS_AT_ONCE)


class ListItemWrites(Query[Writes], type="auftraege.writes"):
    turns: tuple[int, ...] = Field(max_length=TURNS_AT_ONCE)


WRITE_QUERIES = (ListItemWrites, ListEntryWrites, ListFactWrites)


class UndoOrdered(Event, type="sachlage.undo_ordered", lasts=False):
    """Asks `auftraege`, `timeline` and `fakten` to take back what this earlier turn wrote."""

    turn: int
    only: tuple[UUID, ...] = ()
    """The writes that the user has named. Without any, all are meant."""

    def covers(self, write_id: UUID) -> bool:
        return not self.only or write_id in self.only


class Undone(Event):
    """A service's report. What it restored stands in its ordinary events, as the next version."""

    undone: tuple[Write, ...] = ()
    left: tuple[Write, ...] = ()
    """Those that a later turn has changed, or had taken back already."""
    outdated: tuple[Outdated, ...] = ()
    """What the passages must no longer answer with, or may again."""
    failed: bool = False


class FactsUndone(Undone, type="fakten.undone", lasts=False):
    parted: tuple[Merge, ...] = ()


class EntriesUndone(Undone, type="timeline.undone", lasts=False):
    entries: tuple[Entry, ...] = ()
    """Those whose time or state was restored. Facts and passages may hang on them."""


class ItemsUndone(Undone, type="auftraege.undone", lasts=False):
    pass
