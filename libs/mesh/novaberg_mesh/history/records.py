"""The messages of a stream as NATS stores them, read with memory that does not grow with it."""

import asyncio
import contextlib
import heapq
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

import nats.errors
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy, StreamInfo
from nats.js.errors import NotFoundError
from pydantic import ValidationError

from novaberg_contracts import Envelope, subjects
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable

BATCH = 200
PATIENCE = 30.0


class UnreadableLog(Exception):
    """The message names the event and the way out."""


@dataclass(frozen=True, order=True, slots=True)
class Record:
    seq: int
    subject: str
    body: bytes
    stored: datetime
    """By the clock of NATS."""
    headers: Mapping[str, str] = field(compare=False)


async def stream_info(client: Client, stream: str) -> StreamInfo:
    try:
        return await client.jetstream.stream_info(stream)
    except (nats.errors.Error, TimeoutError) as error:
        raise Unavailable(f"the log cannot be read: {error}") from error


async def last_seq(client: Client, stream: str = subjects.STREAM) -> int:
    return (await stream_info(client, stream)).state.last_seq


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


async def next_record(
    client: Client, subject: str, after: int = 0, stream: str = subjects.STREAM
) -> Record | None:
    """With a wildcard, NATS 2.9 gets both the pending count and the last message wrong."""
    try:
        found = await client.jetstream.get_msg(stream, after + 1, subject, next=True)
    except NotFoundError:
        return None
    except (nats.errors.Error, TimeoutError) as error:
        raise Unavailable(f"the log cannot be read: {error}") from error
    assert found.seq and found.subject and found.time, "a stored message has these"
    return Record(found.seq, found.subject, found.data or b"", found.time, found.headers or {})


async def erase_record(client: Client, seq: int, stream: str = subjects.STREAM) -> None:
    """NATS overwrites it on disk, and syncs that file.

    A purge or an age limit would leave its text in the files, and on NATS 2.9 a purge by subject
    loses other subjects' messages.
    """
    try:
        await client.jetstream.delete_msg(stream, seq)
    except (nats.errors.Error, TimeoutError) as error:
        found = await next_record(client, ">", seq - 1, stream)
        if found and found.seq == seq:
            raise Unavailable(f"an event cannot be deleted: {error}") from error


async def records(
    client: Client,
    subject: str,
    after: int,
    until: int,
    *,
    stream: str = subjects.STREAM,
    bodies: bool = True,
) -> AsyncGenerator[Record, None]:
    """What the stream holds on the subject within that stretch."""

    async def holds_more() -> bool:
        found = await next_record(client, subject, after, stream)
        return found is not None and found.seq <= until

    # Not nats-py's `fetch`: it starts two tasks for each message, which costs more than decoding.
    arrived: asyncio.Queue[Msg] = asyncio.Queue()
    inbox, asked, count = client.nats.new_inbox(), 0, 0
    try:
        if not await holds_more():
            return
        consumer = _consumer(client, stream, subject, after, bodies)
        async with consumer as pull, client.listening(inbox, arrived.put):
            while not arrived.empty() or await holds_more():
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
                stored = message.metadata.timestamp
                yield Record(after, message.subject, message.data, stored, message.headers or {})
    except (nats.errors.Error, TimeoutError) as error:
        raise Unavailable(f"the log cannot be read: {error}") from error


@contextlib.asynccontextmanager
async def _consumer(
    client: Client, stream: str, subject: str, after: int, bodies: bool
) -> AsyncIterator[str]:
    """Gives the subject on which to ask for its next messages."""
    config = ConsumerConfig(
        filter_subject=subject,
        deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
        opt_start_seq=after + 1,
        ack_policy=AckPolicy.NONE,
        headers_only=not bodies,
        inactive_threshold=600,
        mem_storage=True,
        num_replicas=1,
    )
    name = (await client.jetstream.add_consumer(stream, config)).name
    try:
        yield f"$JS.API.CONSUMER.MSG.NEXT.{stream}.{name}"
    finally:
        with contextlib.suppress(nats.errors.Error):
            await client.jetstream.delete_consumer(stream, name)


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


def decoded(body: bytes, place: str) -> Envelope:
    try:
        return Envelope.decode(body)
    except ValueError as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise UnreadableLog(
            f"{place} cannot be read ({cause}); if a newer release wrote it, install that release"
        ) from None
