"""Reads the log in order, with memory that does not grow with its length."""

import asyncio
import contextlib
import heapq
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self
from uuid import UUID

import nats.errors
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy
from nats.js.errors import NotFoundError
from pydantic import ValidationError

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.mesh import Erased
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable

BATCH = 200
PATIENCE = 30.0

Progress = Callable[[float], object]
"""Is told the share of the work that is done, from 0 to 1."""


class UnreadableLog(Exception):
    """The message names the event and the way out."""


@dataclass(frozen=True, order=True, slots=True)
class Record:
    seq: int
    subject: str
    body: bytes


class SeenIds:
    """A set of event ids that spills to a temporary file."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE seen (id BLOB PRIMARY KEY) WITHOUT ROWID")

    def add(self, event_id: UUID) -> bool:
        """Whether the id is new."""
        return bool(
            self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [event_id.bytes]).rowcount
        )

    def __contains__(self, event_id: UUID) -> bool:
        return bool(
            self._db.execute("SELECT 1 FROM seen WHERE id = ?", [event_id.bytes]).fetchone()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()


async def last_seq(client: Client) -> int:
    return (await client.jetstream.stream_info(subjects.STREAM)).state.last_seq


async def last_seq_before(client: Client, moment: datetime) -> int:
    """Where the log stood at that moment, by the clock of NATS."""
    config = ConsumerConfig(
        deliver_policy=DeliverPolicy.BY_START_TIME,
        opt_start_time=moment,
        ack_policy=AckPolicy.NONE,
        inactive_threshold=1,
        mem_storage=True,
        num_replicas=1,
    )
    try:
        info = await client.jetstream.add_consumer(subjects.STREAM, config)
    except (nats.errors.Error, TimeoutError) as error:
        raise Unavailable(f"the log cannot be read: {error}") from error
    return info.delivered.stream_seq if info.delivered else 0


async def _holds_more(client: Client, subject: str, after: int, until: int) -> bool:
    """With a wildcard, NATS 2.9 gets both the pending count and the last message wrong."""
    try:
        found = await client.jetstream.get_msg(subjects.STREAM, after + 1, subject, next=True)
    except NotFoundError:
        return False
    return (found.seq or 0) <= until


async def records(
    client: Client, subject: str, after: int, until: int
) -> AsyncGenerator[Record, None]:
    """What the log holds on the subject within that stretch."""
    # Not nats-py's `fetch`: it starts two tasks for each message, which costs more than decoding.
    arrived: asyncio.Queue[Msg] = asyncio.Queue()
    inbox, asked, count = client.nats.new_inbox(), 0, 0
    try:
        if not await _holds_more(client, subject, after, until):
            return
        async with _consumer(client, subject, after) as pull, client.listening(inbox, arrived.put):
            while not arrived.empty() or await _holds_more(client, subject, after, until):
                if asked - count <= BATCH:
                    await client.nats.publish(pull, str(BATCH).encode(), reply=inbox)
                    asked += BATCH
                waiting = arrived.get()
                message = await (
                    asyncio.wait_for(waiting, PATIENCE) if arrived.empty() else waiting
                )
                place, count = message.metadata.sequence, count + 1
                if place.consumer != count:
                    raise Unavailable("the connection to NATS lost part of the log")
                if (after := place.stream) > until:
                    return
                yield Record(after, message.subject, message.data)
    except (nats.errors.Error, TimeoutError) as error:
        raise Unavailable(f"the log cannot be read: {error}") from error


@contextlib.asynccontextmanager
async def _consumer(client: Client, subject: str, after: int) -> AsyncIterator[str]:
    """Gives the subject on which to ask for its next messages."""
    config = ConsumerConfig(
        filter_subject=subject,
        deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
        opt_start_seq=after + 1,
        ack_policy=AckPolicy.NONE,
        inactive_threshold=600,
        mem_storage=True,
        num_replicas=1,
    )
    name = (await client.jetstream.add_consumer(subjects.STREAM, config)).name
    try:
        yield f"$JS.API.CONSUMER.MSG.NEXT.{subjects.STREAM}.{name}"
    finally:
        with contextlib.suppress(nats.errors.Error):
            await client.jetstream.delete_consumer(subjects.STREAM, name)


async def merged(
    client: Client, filters: Iterable[str], after: int, until: int
) -> AsyncGenerator[Record, None]:
    """Several subjects in log order. NATS 2.9 takes only one filter for each consumer."""
    async with contextlib.AsyncExitStack() as stack:
        heads: list[tuple[Record, int, AsyncGenerator[Record, None]]] = []
        for number, subject in enumerate(filters):
            source = await stack.enter_async_context(
                contextlib.aclosing(records(client, subject, after, until))
            )
            if first := await anext(source, None):
                heapq.heappush(heads, (first, number, source))
        while heads:
            record, number, source = heapq.heappop(heads)
            yield record
            if following := await anext(source, None):
                heapq.heappush(heads, (following, number, source))


async def erased_pairs(client: Client) -> set[str]:
    tombstones = records(client, subjects.event("*", Erased.event_type), 0, await last_seq(client))
    return {subjects.pair_of(record.subject) async for record in tombstones}


class LogReader:
    """Events of some types and pairs, each once, and none of an erased pair.

    A type may end in `>`. Each call of `events` goes on from where the last one ended.
    """

    def __init__(
        self,
        client: Client,
        types: Iterable[str] = (">",),
        pairs: Iterable[str] | None = None,
        after: int = 0,
    ) -> None:
        self._client = client
        chosen = ["*"] if pairs is None else list(pairs)
        self._filters = [subjects.event(pair, kind) for kind in types for pair in chosen]
        self._after = after
        self._seen = SeenIds()
        self.erased: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._seen.__exit__()

    async def events(self, progress: Progress | None = None) -> AsyncGenerator[Envelope, None]:
        self.erased = await erased_pairs(self._client)
        after, self._after = self._after, await last_seq(self._client)
        async with contextlib.aclosing(
            merged(self._client, self._filters, after, self._after)
        ) as source:
            async for record in source:
                if progress:
                    progress(record.seq / self._after)
                if subjects.pair_of(record.subject) not in self.erased:
                    envelope = _decoded(record)
                    if self._seen.add(envelope.id):
                        yield envelope


def _decoded(record: Record) -> Envelope:
    try:
        return Envelope.decode(record.body)
    except ValueError as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise UnreadableLog(
            f"event {record.seq} of the log cannot be read ({cause}); "
            "if a newer release wrote it, install that release"
        ) from None
