"""Where a pair's events are cut, so that all before the cut can go to the archive. Pure."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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
    is_repeat: bool = False
    """It was published before."""


def with_repeats_marked(events: Iterable[Stored]) -> Iterator[Stored]:
    seen: set[UUID] = set()
    for event in events:
        yield replace(event, is_repeat=True) if event.id in seen else event
        seen.add(event.id)


def erasable(events: Iterable[Stored], needed: Container[UUID]) -> Iterator[Stored]:
    """Those that are not needed, but none behind two of its type that stay.

    NATS 2.9.10 does not notice when a subject's last message in a file is deleted. If its first
    goes next and one is left, no filter finds that one any more.
    """
    staying = Counter[str]()
    for event in events:
        if event.id in needed or staying[event.type] > 1:
            staying[event.type] += 1
        else:
            yield event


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
    """The counts of events after which no turn is open, and no repeat of them is still to come.

    Behind a cut, a repeat would pass for news.
    """
    last = {event.id: count for count, event in enumerate(events, start=1)}
    is_open, reach = False, 0
    for count, event in enumerate(events, start=1):
        reach = max(reach, last[event.id])
        if event.type in (TurnAdmitted.event_type, TurnSettled.event_type) and not event.is_repeat:
            is_open = event.type == TurnAdmitted.event_type
        if not is_open and reach == count:
            yield count
