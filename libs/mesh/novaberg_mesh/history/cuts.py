"""Where a pair's events are cut, so that all before the cut can go to the archive. Pure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from novaberg_contracts.gateway import TurnAdmitted, TurnSettled


@dataclass(frozen=True, slots=True)
class Stored:
    """An event in the stream, without its content."""

    seq: int
    stored: datetime
    id: UUID
    type: str
    service: str
    turn: int
    is_imported: bool = False


def split_repeats(
    events: Sequence[Stored], known: Iterable[UUID] = ()
) -> tuple[list[Stored], list[Stored]]:
    """The events that come for the first time, and those that were published again."""
    seen = set(known)
    firsts: list[Stored] = []
    repeats: list[Stored] = []
    for event in events:
        (repeats if event.id in seen else firsts).append(event)
        seen.add(event.id)
    return firsts, repeats


def expiring(events: Sequence[Stored], stored_by: datetime) -> int:
    """How many events at the start were stored by then, in whole turns."""
    return max((n for n in _boundaries(events) if events[n - 1].stored <= stored_by), default=0)


def through_turn(events: Sequence[Stored], turn: int) -> int | None:
    """How many events at the start it takes to cover all up to that turn, late ones included.

    None while the turn in which the last of them came is open.
    """
    needed = max((n for n, event in enumerate(events, start=1) if event.turn <= turn), default=0)
    return needed and next((n for n in _boundaries(events) if n >= needed), None)


def _boundaries(events: Sequence[Stored]) -> Iterator[int]:
    """The counts of events after which no turn is open."""
    is_open = False
    for count, event in enumerate(events, start=1):
        if event.type in (TurnAdmitted.event_type, TurnSettled.event_type):
            is_open = event.type == TurnAdmitted.event_type
        if not is_open:
            yield count
