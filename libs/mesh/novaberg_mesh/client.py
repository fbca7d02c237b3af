"""The mesh as seen from one process: the log, queries and health."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from datetime import datetime
from typing import Any, NamedTuple, Protocol, cast

import nats.errors
from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.js.errors import NotFoundError
from pydantic import AwareDatetime, JsonValue

from novaberg_contracts import Pair, Query, Value, subjects
from novaberg_contracts.base import AnswerT
from novaberg_contracts.mesh import (
    DeadLetterRequest,
    DeadLetters,
    MadeUp,
    MakeUpRequest,
    ReplicaHealth,
)
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.watching.logs import log

# JetStream's codes for a limit of the account, of the server, and of the stream or its disk.
_CANNOT_STORE = (10002, 10023, 10077)
_MAKE_UP_SECONDS = 90.0
_REFUSAL_SECONDS = 15.0
"""An event that still waits is tried again within this time."""


class Request(Value):
    pair: Pair
    at: AwareDatetime
    query: Any


class Response(Value):
    answer: Any = None
    error: str | None = None


class Place(NamedTuple):
    stream: str
    seq: int


class _Refusal(NamedTuple):
    message: str
    connection: int | None
    until: float


class Asker(Protocol):
    async def ask(self, pair: str, at: datetime, query: Query[AnswerT]) -> AnswerT: ...


class Client:
    def __init__(self, connection: Nats, query_timeout: float) -> None:
        self.nats = connection
        self.jetstream = connection.jetstream()
        self._query_timeout = query_timeout
        self._refusal: _Refusal | None = None
        self.obstacle: str | None = None
        """What keeps the servers from working, if this process runs them and can tell."""

    @property
    def connection(self) -> int | None:
        """A number that is new with each reconnection; None while NATS is out of reach."""
        return self.nats.stats["reconnects"] if self.nats.is_connected else None

    @property
    def refusal(self) -> str | None:
        """Why the log did not take the last event, if that was just now."""
        last = self._refusal
        holds = last and last.connection == self.connection and time.monotonic() < last.until
        return last.message if last and holds else None

    @contextlib.contextmanager
    def naming_the_obstacle(self) -> Iterator[None]:
        """A server that has stopped cannot say why."""
        try:
            yield
        except Unavailable as outage:
            if self.obstacle is None:
                raise
            raise Unavailable(self.obstacle) from outage

    async def round_trip(self) -> None:
        try:
            await self.nats.flush()
        except nats.errors.Error as error:
            raise Unavailable("NATS is unreachable") from error

    async def holds(self, place: Place, event_id: str) -> bool:
        """Whether that event stands where it was appended."""
        try:
            found = await self.jetstream.get_msg(*place)
        except NotFoundError:
            return False
        except nats.errors.Error as error:
            raise Unavailable(f"the log cannot be read: {error}") from error
        return (found.headers or {}).get("Nats-Msg-Id") == event_id

    async def append(self, subject: str, event_id: str, body: bytes) -> Place:
        """Add an event to the log, and wait until JetStream has it."""
        return await self._append(subject, body, {"Nats-Msg-Id": event_id})

    async def append_history(self, subject: str, body: bytes) -> None:
        """Add an event that was handled elsewhere, so that no handler acts on it."""
        await self._append(subject, body, {subjects.IMPORTED: "1"})

    async def append_to_archive(self, subject: str, body: bytes, headers: dict[str, str]) -> int:
        return (await self._append(subject, body, headers, subjects.ARCHIVE)).seq

    async def _append(
        self, subject: str, body: bytes, headers: dict[str, str], stream: str = subjects.STREAM
    ) -> Place:
        try:
            ack = await self.jetstream.publish(subject, body, stream=stream, headers=headers)
        except nats.errors.Error as error:
            is_full = getattr(error, "err_code", None) in _CANNOT_STORE
            cause = self.obstacle or ("its storage is full or failing" if is_full else error)
            message = f"the event log takes no writes: {cause}"
            self._refusal = _Refusal(message, self.connection, time.monotonic() + _REFUSAL_SECONDS)
            raise Unavailable(message) from error
        self._refusal = None
        return Place(ack.stream, ack.seq)

    async def ask(self, pair: str, at: datetime, query: Query[AnswerT]) -> AnswerT:
        answer = await self.request(pair, at, query)
        return cast(AnswerT, query.answer_type.model_validate(answer))

    async def request(self, pair: str, at: datetime, query: Query[Any]) -> JsonValue:
        body = Request(pair=pair, at=at, query=query).model_dump_json().encode()
        subject = subjects.query(query.query_type)
        return await self._call(subject, body, query.query_type, query.patience)

    async def dead_letters(self, service: str, request: DeadLetterRequest) -> DeadLetters:
        subject, body = subjects.dead_letters(service), request.model_dump_json().encode()
        what = f"the request for the dead letters of {service}"
        return DeadLetters.model_validate(await self._call(subject, body, what))

    async def make_up(self, service: str, request: MakeUpRequest) -> MadeUp:
        subject, body = subjects.make_up(service), request.model_dump_json().encode()
        what = f"the retry in {service}"
        return MadeUp.model_validate(await self._call(subject, body, what, _MAKE_UP_SECONDS))

    async def _call(self, subject: str, body: bytes, what: str, patience: float = 0) -> JsonValue:
        try:
            reply = await self.nats.request(subject, body, max(patience, self._query_timeout))
        except nats.errors.Error as error:
            raise Unavailable(f"{what} got no answer: {error}") from error
        response = Response.model_validate_json(reply.data)
        if response.error is not None:
            raise Unavailable(f"{what} failed: {response.error}")
        return cast(JsonValue, response.answer)

    async def send(self, subject: str, body: bytes) -> None:
        """Send outside the log. Nothing may depend on it arriving."""
        try:
            await self.nats.publish(subject, body)
        except nats.errors.Error as error:
            log.warning("a live message was dropped", cause=str(error))

    @contextlib.asynccontextmanager
    async def listening(
        self, subject: str, callback: Callable[[Msg], Awaitable[None]], queue: str = ""
    ) -> AsyncIterator[None]:
        """Overhear a subject. What is sent while the connection is down is missed."""
        subscription = await self.nats.subscribe(subject, queue=queue, cb=callback)
        try:
            yield
        finally:
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()

    @contextlib.asynccontextmanager
    async def watching(
        self, *watched: str, patience: float, queue: str = ""
    ) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """Gives a function that waits for news since its last return, or for `patience` seconds.

        News can be missed, so the caller looks for itself whenever that function returns.
        """
        heard = asyncio.Event()

        async def hear(_: Msg) -> None:
            heard.set()

        async def news() -> None:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await heard.wait()
            heard.clear()

        async with contextlib.AsyncExitStack() as stack:
            for subject in watched:
                await stack.enter_async_context(self.listening(subject, hear, queue))
            yield news

    async def is_ready(self, service: str) -> bool:
        """Whether the quickest replica of the service is ready."""
        try:
            reply = await self.nats.request(subjects.health(service), timeout=self._query_timeout)
        except nats.errors.Error:
            return False
        return not ReplicaHealth.model_validate_json(reply.data).problems

    async def replicas(self, service: str, patience: float = 0.3) -> list[ReplicaHealth]:
        """The health of every replica that answers within `patience` seconds of the first."""
        found: list[ReplicaHealth] = []
        answered = asyncio.Event()

        async def collect(reply: Msg) -> None:
            # An empty reply is the server saying that nobody listens.
            if reply.data:
                found.append(ReplicaHealth.model_validate_json(reply.data))
            answered.set()

        if not self.nats.is_connected:
            return found
        inbox = self.nats.new_inbox()
        async with self.listening(inbox, collect):
            await self.nats.publish(subjects.health(service), reply=inbox)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(answered.wait(), self._query_timeout)
                await asyncio.sleep(patience)
        return found
