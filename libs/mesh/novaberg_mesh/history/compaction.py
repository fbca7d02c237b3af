"""Moves what lasts of a pair's older turns to the archive, and erases the originals.

It can be killed at any point and run again. The caller keeps readers and other compactions away.
"""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID, uuid5

from pydantic_core import from_json

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.envelope import implied_by
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.forgetting import Forgotten, InputsEmptied
from novaberg_contracts.gateway import TurnSettled
from novaberg_contracts.gedaechtnis import MemoriesForgotten
from novaberg_contracts.mesh import StateKept
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling.context import Nothing
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.history import cuts
from novaberg_mesh.history.archive import PAGE_BYTES, Archive, Checkpoint, RequireLock
from novaberg_mesh.history.cuts import Stored
from novaberg_mesh.history.records import (
    Record,
    decoded,
    erase_record,
    last_seq,
    next_record,
    records,
)
from novaberg_mesh.storage import copies, inbox
from novaberg_mesh.storage.consumers import acknowledged_through

Condense = Callable[[Sequence[Envelope]], list[Envelope]]
"""What lasts of the events from one settled turn to the next."""

_AFTERTHOUGHTS = (InputsEmptied.event_type, MemoriesForgotten.event_type)
"""These can take words from the turns before a cut, although they stand behind it."""


@dataclass(frozen=True)
class Mover:
    """What all compactions of one pass share."""

    processors: Mapping[str, Processor]
    condense: Condense
    acknowledged: Mapping[str, int]
    """By consumer: the place in the stream up to which it has handled everything."""

    @classmethod
    async def of(cls, processors: Sequence[Processor], condense: Condense) -> "Mover":
        floors = {}
        for each in processors:
            # One by one, as a cluster's list leaves out those that do not answer.
            for kind in each.service.routes:
                name = subjects.consumer(each.service.name, kind.event_type)
                if (floor := await acknowledged_through(each.client, name)) is not None:
                    floors[name] = floor
        return cls({each.service.name: each for each in processors}, condense, floors)


class Compaction:
    """Of one pair, as its events stood when this was made."""

    def __init__(self, mover: Mover, archive: Archive) -> None:
        self._mover, self._archive = mover, archive
        self._client, self._pair = archive.client, archive.pair
        self._covered: list[Stored] = []
        """The archive has taken these over, but they could not be erased yet."""
        self._recent: list[Stored] = []
        self.removed = 0

    @classmethod
    async def begin(cls, mover: Mover, pair: str, require_lock: RequireLock) -> "Compaction":
        client = next(iter(mover.processors.values())).client
        self = cls(mover, replace(await Archive.of(client, pair), require_lock=require_lock))
        await self._archive.tidy()
        found, covered = [], 0
        async for record in records(client, subjects.event(pair, ">"), 0, await last_seq(client)):
            found.append(_described(record))
            covered += self._archive.checkpoint.covers(record)
        events = list(cuts.with_repeats_marked(found))
        self._covered, self._recent = events[:covered], events[covered:]
        return self

    def holds_turns_through(self, turn: int) -> bool:
        return any(event.turn <= turn for event in (*self._covered, *self._recent))

    def last_forgetting(self, stored_by: datetime) -> int | None:
        """The turn of the last request to forget that would expire."""
        expiring = self._recent[: cuts.expiring(self._recent, stored_by)]
        return max((e.turn for e in expiring if e.type == Forgotten.event_type), default=None)

    async def expire(self, stored_by: datetime) -> None:
        await self._move(cuts.expiring(self._recent, stored_by), {})

    async def erase_forgotten(self, turn: int, *, again: bool) -> bool:
        """Clean the archive, and expire all up to that turn. False if a turn has yet to settle.

        Working events copy the user's words in too many ways to clean them. Unless `again`, the
        archive is taken for clean, and only events that came late are a reason to go through it.
        """
        if (count := cuts.through_turn(self._recent, turn)) is None:
            return False
        if count or again:
            erasers = await self._taught_erasers(count)
            for number in range(1, self._archive.checkpoint.pages + 1):
                page = await self._archive.read(number)
                if (cleaned := _cleaned(page, erasers)) != page:
                    await self._archive.write(number, cleaned)
            await self._move(count, erasers)
        for processor in self._mover.processors.values():
            await inbox.discard_dead_letters(processor.database, self._pair, turn)
        return True

    async def sweep(self) -> None:
        """Erase what the archive has taken over, unless a service still needs it."""
        await self._archive.tidy()
        if not self._covered:
            return
        # An original stays as long as a repeat must be told by it.
        needed = await self._still_needed() | {event.id for event in self._recent}
        going = list(cuts.erasable(self._covered, needed))
        await self._archive.require_lock()
        await self._erase(going)
        self._covered = sorted(set(self._covered) - set(going), key=lambda event: event.seq)
        # The last turn stays open to inputs, as a command may yet add an event to it.
        left = (event.turn for event in (*self._covered, *self._recent))
        through = min([self._archive.checkpoint.turn, *left]) - 1
        for processor in self._mover.processors.values():
            await inbox.close(processor.database, self._pair, through)

    async def _move(self, count: int, erasers: Mapping[str, Eraser]) -> None:
        if not (moved := self._recent[:count]):
            return
        before, states = self._archive.checkpoint, _States(self._mover)
        last = await self._archive.states()
        states.fold(last)
        pages, size = before.pages, 0
        page: list[Envelope] = []
        async for turn in self._turns(moved):
            states.fold(last := turn)
            for envelope in _cleaned(self._mover.condense(turn), erasers):
                length = len(envelope.model_dump_json().encode())
                if page and size + length > PAGE_BYTES:
                    await self._archive.write(pages := pages + 1, page)
                    page, size = [], 0
                page.append(envelope)
                size += length
        if page:
            await self._archive.write(pages := pages + 1, page)
        settled = (event.turn for event in moved if event.type == TurnSettled.event_type)
        checkpoint = Checkpoint(
            pages=pages,
            turn=max([before.turn, *settled]),
            seq=moved[-1].seq,
            stored=max(before.stored, *(event.stored for event in moved)),
        )
        await self._archive.commit(checkpoint, states.kept(last[-1], checkpoint.turn))
        self._covered, self._recent = self._covered + moved, self._recent[count:]

    async def _taught_erasers(self, count: int) -> dict[str, Eraser]:
        erasers = {name: each.service.eraser() for name, each in self._mover.processors.items()}

        def teach(envelope: Envelope | None) -> None:
            if envelope and envelope.service in erasers:
                erasers[envelope.service].learn(envelope)

        async for envelope in self._archive.events():
            teach(envelope)
        async for turn in self._turns(self._recent[:count]):
            for envelope in turn:
                teach(envelope.lasting())
        for event in (each for each in self._recent[count:] if each.type in _AFTERTHOUGHTS):
            subject = subjects.event(self._pair, event.type)
            if record := await next_record(self._client, subject, event.seq - 1):
                teach(decoded(record.body, f"event {record.seq} of the log"))
        return erasers

    async def _turns(self, events: Sequence[Stored]) -> AsyncIterator[list[Envelope]]:
        """These events, in stretches that end where a turn has settled."""
        if not events:
            return
        subject, stretch = subjects.event(self._pair, ">"), []
        source = records(self._client, subject, events[0].seq - 1, events[-1].seq)
        async with aclosing(source):
            for event in events:
                # What is left out here would be lost for good.
                record = await anext(source, None)
                if record is None or record.seq != event.seq:
                    raise Unavailable("two readings of the log differ; try again")
                if event.is_repeat:
                    continue
                stretch.append(decoded(record.body, f"event {record.seq} of the log"))
                if isinstance(stretch[-1].data, TurnSettled):
                    yield stretch
                    stretch = []
        if stretch:
            yield stretch

    async def _still_needed(self) -> set[UUID]:
        """Inputs that a service has yet to handle, and the turns of dead letters and open joins."""
        needed: set[UUID] = set()
        for name, processor in self._mover.processors.items():
            consumers = {
                kind.event_type: subjects.consumer(name, kind.event_type)
                for kind in processor.service.routes
            }
            unacknowledged = {
                event.id
                for event in self._covered
                if event.type in consumers and not event.is_imported
                if event.seq > self._mover.acknowledged.get(consumers[event.type], event.seq)
            }
            needed |= unacknowledged - await inbox.handled_among(processor.database, unacknowledged)
            turns = await inbox.unfinished_turns(processor.database, self._pair)
            needed |= {event.id for event in self._covered if event.turn in turns}
        return needed

    async def _erase(self, events: Sequence[Stored]) -> None:
        for name, processor in self._mover.processors.items():
            if ids := [event.id for event in events if event.service == name]:
                await copies.drop(processor.database, ids)
        for event in events:
            await erase_record(self._client, event.seq)
        self.removed += len(events)


class _States:
    """The services' states of one pair."""

    def __init__(self, mover: Mover) -> None:
        services = (each.service for each in mover.processors.values())
        self._services = {each.name: each for each in services if each.state is not Nothing}
        self._states: dict[str, Any] = {n: each.state() for n, each in self._services.items()}

    def fold(self, envelopes: Sequence[Envelope]) -> None:
        for name, service in self._services.items():
            own = (envelope for envelope in envelopes if envelope.service == name)
            self._states[name] = service.fold(self._states[name], own)

    def kept(self, last: Envelope, turn: int) -> list[Envelope]:
        return [
            Envelope(
                id=uuid5(last.id, f"state of {name}"),
                type=StateKept.event_type,
                version=StateKept.event_version,
                service=name,
                pair=last.pair,
                turn=turn,
                at=last.at,
                recorded=last.recorded,
                data=StateKept(state=state.model_dump(mode="json")),
                archived=True,
            )
            for name, state in self._states.items()
        ]


def _cleaned(envelopes: Sequence[Envelope], erasers: Mapping[str, Eraser]) -> list[Envelope]:
    left = ((e, erasers[e.service].clean(e) if e.service in erasers else e.data) for e in envelopes)
    return [
        e if data is e.data else e.model_copy(update={"data": data}) for e, data in left if data
    ]


def _described(record: Record) -> Stored:
    try:
        fields = from_json(record.body)
        service = fields.get("service") or implied_by(fields["type"])["service"]
        about = UUID(fields["id"]), fields["type"], service, fields["turn"]
    except (ValueError, KeyError, TypeError, AttributeError):
        decoded(record.body, f"event {record.seq} of the log")
        raise
    return Stored(record.seq, record.stored, *about, subjects.IMPORTED in record.headers)
