"""What a handler works with."""

import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, Protocol, cast
from uuid import UUID, uuid5

from pydantic import BaseModel, JsonValue
from typing_extensions import TypeVar

from novaberg_contracts import Envelope, Event, Query, Value, subjects
from novaberg_contracts.base import AnswerT
from novaberg_contracts.envelope import Call, Remark, Trace
from novaberg_contracts.mesh import Noted
from novaberg_contracts.responder import Sentence
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling.calls import Outside
from novaberg_mesh.handling.ports import Port, PortAnswer, ReadersFailed, RequestT, ResultT
from novaberg_mesh.storage.database import Db
from novaberg_mesh.watching.logs import log


class Nothing(Value):
    """The state or tuning of a service that has none."""


StateT = TypeVar("StateT", bound=BaseModel, default=Nothing)
TuningT = TypeVar("TuningT", bound=BaseModel, default=Nothing)
Verify = Callable[[], Awaitable[bool]]


@dataclass(frozen=True)
class Stamped:
    """An event that belongs to another turn than the input does. Only the gateway needs it."""

    event: Event
    turn: int
    at: datetime


@dataclass(frozen=True)
class Occasion:
    """One reason to run a handler: an input, a join, or a command."""

    service: str
    handler: str
    pair: str
    turn: int
    at: datetime
    seed: UUID
    """New ids derive from it, so that a redelivery or a replay gives the same ones."""
    inputs: tuple[UUID, ...] = ()
    missing: tuple[str, ...] = ()


class Tables(Db, Protocol):
    """The service's tables, during one run of a handler."""

    @property
    def in_transaction(self) -> bool: ...

    async def write(self, envelopes: list[Envelope], verify: Verify) -> bool: ...


@dataclass(frozen=True)
class View(Generic[StateT, TuningT]):
    """What a query is answered from."""

    pair: str
    at: datetime
    db: Db
    tuning: TuningT
    state: Callable[[], Awaitable[StateT]]
    client: Client | None = None
    """None in a private copy, which must not mix with the running mesh."""

    async def ask(self, query: Query[AnswerT]) -> AnswerT:
        """Query another service about this pair. Raises `Unavailable`."""
        if self.client is None:
            raise Unavailable(f"{query.query_type} cannot be asked from a copy")
        return await self.client.ask(self.pair, self.at, query)


class Context(Generic[StateT, TuningT]):
    def __init__(
        self, occasion: Occasion, state: StateT, tuning: TuningT, tables: Tables, outside: Outside
    ) -> None:
        self.pair, self.turn, self.at = occasion.pair, occasion.turn, occasion.at
        self.state = state
        """The pair's state as it was before this input."""
        self.tuning = tuning
        self.db: Db = tables
        """For reading. After `write`, it sees what was written."""
        self.model = outside.model
        """For preparing a model's call. A replay has none, so no event may depend on it."""
        self.expected: list[tuple[Callable[..., Any], int, datetime]] = []
        self._occasion, self._tables, self._outside = occasion, tables, outside
        self._written: list[Envelope] = []
        self._calls: list[Call] = []
        self._remarks: list[Remark] = []
        self._ids = 0
        self._started = time.perf_counter()

    def new_id(self) -> UUID:
        self._ids += 1
        return uuid5(self._occasion.seed, f"id {self._ids}")

    async def ask(self, query: Query[AnswerT]) -> AnswerT:
        """Query another service about this pair, at this speaking time. Raises `Unavailable`."""
        call = await self._record(lambda: self._outside.ask(query))
        if call.error is not None:
            raise Unavailable(call.error)
        return cast(AnswerT, query.answer_type.model_validate(call.answer))

    async def read(self, port: Port[RequestT, ResultT], request: RequestT) -> PortAnswer[ResultT]:
        """Put a request to the port's readers. Raises `ReadersFailed` if neither answers."""
        call = await self._record(lambda: self._outside.read(port, request))
        if call.error is not None or call.engine is None:
            raise ReadersFailed(call.error or "no engine", call.fallback)
        return PortAnswer(port.answer.model_validate(call.answer), call.engine, call.fallback)

    async def write(self, events: Iterable[Event], verify: Verify) -> bool:
        """Apply events now, and keep them only if `verify` reads back what was intended.

        Kept events are part of the result already, so the handler does not return them. This
        opens the transaction: no query or model call may follow.
        """
        envelopes = self._seal(events)
        kept = await self._tables.write(envelopes, verify)
        if kept:
            self._written += envelopes
        else:
            self.loud("a write failed its read-back and was undone")
        return kept

    def expect(
        self, join: Callable[..., Any], turn: int | None = None, at: datetime | None = None
    ) -> None:
        """Start the deadline of a join, so that it runs even if none of its events comes."""
        self.expected.append((join, turn or self.turn, at or self.at))

    async def say(self, sentence: Sentence) -> None:
        """Show a provisional sentence to whoever is connected."""
        await self._outside.send(subjects.sentences(self.pair), sentence.model_dump_json().encode())

    def note(self, what: str, **details: JsonValue) -> None:
        """Add an entry to the trace."""
        self._remarks.append(Remark(level="info", what=what, details=details))

    def loud(self, what: str, **details: JsonValue) -> None:
        """Trace an error. `what` is logged too, so the user's words belong in `details`."""
        log.error(what)
        self._remarks.append(Remark(level="error", what=what, details=details))

    def result(self, events: Iterable[Event | Stamped]) -> list[Envelope]:
        """Everything that this run produced, with the trace on the first event."""
        first, *rest = [*self._written, *self._seal(events)] or self._seal([Noted()])
        trace = Trace(
            service=self._occasion.service,
            handler=self._occasion.handler,
            inputs=self._occasion.inputs,
            missing=self._occasion.missing,
            events=1 + len(rest),
            calls=tuple(self._calls),
            remarks=tuple(self._remarks),
            ms=round((time.perf_counter() - self._started) * 1000, 2),
        )
        return [first.model_copy(update={"trace": trace}), *rest]

    @property
    def applied(self) -> int:
        """How many events at the start of the result `write` has projected already."""
        return len(self._written)

    async def _record(self, make: Callable[[], Awaitable[Call]]) -> Call:
        if self._tables.in_transaction:
            raise RuntimeError("queries and model calls must come before the first write")
        call = await make()
        self._calls.append(call)
        return call

    def _seal(self, events: Iterable[Event | Stamped]) -> list[Envelope]:
        stamped = (e if isinstance(e, Stamped) else Stamped(e, self.turn, self.at) for e in events)
        return [
            Envelope(
                id=uuid5(self._occasion.seed, f"event {place}"),
                type=item.event.event_type,
                version=item.event.event_version,
                service=self._occasion.service,
                pair=self.pair,
                turn=item.turn,
                at=item.at,
                recorded=datetime.now(UTC),
                cause=self._occasion.inputs[-1] if self._occasion.inputs else None,
                data=item.event,
            )
            for place, item in enumerate(stamped, start=len(self._written))
        ]
