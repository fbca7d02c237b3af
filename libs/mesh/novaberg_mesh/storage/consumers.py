"""Puts durable consumers back behind the end of a stream that has lost its last events.

The stream gives those numbers out again, and a consumer that has passed them would skip the
events that get them. So every service's consumers are put back before anything is appended.
"""

from collections.abc import AsyncIterator
from contextlib import suppress

import nats.errors
from nats.js.api import ConsumerInfo, DeliverPolicy
from nats.js.errors import NotFoundError

from novaberg_contracts import subjects
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable

A_PAGE = 256


async def service_consumers(client: Client, stream: str) -> AsyncIterator[ConsumerInfo]:
    offset = 0
    while True:
        page = await client.jetstream.consumers_info(stream, offset)
        for consumer in page:
            if subjects.service_of(consumer.name):
                yield consumer
        if len(page) < A_PAGE:
            return
        offset += len(page)


async def acknowledged_through(client: Client, name: str) -> int | None:
    """The place up to which the consumer has handled everything. None if there is no such one."""
    try:
        consumer = await client.jetstream.consumer_info(subjects.STREAM, name)
    except NotFoundError:
        return None
    except nats.errors.Error as error:
        raise Unavailable(f"the event log does not answer: {error}") from error
    return consumer.ack_floor.stream_seq if consumer.ack_floor else 0


async def remove_consumer(client: Client, name: str) -> None:
    """One that nobody reads any more would show its service as behind for good."""
    with suppress(NotFoundError):
        await client.jetstream.delete_consumer(subjects.STREAM, name)


async def rewind_consumers(client: Client) -> None:
    try:
        for stream in await client.jetstream.streams_info():
            if (name := stream.config.name or "").startswith(subjects.STREAM):
                await _rewind_all(client, name)
    except nats.errors.Error as error:
        raise Unavailable(f"the event log does not answer: {error}") from error


async def _rewind_all(client: Client, stream: str) -> None:
    # In this order, as a sound consumer may well pass an end that was read before it.
    consumers = [consumer async for consumer in service_consumers(client, stream)]
    end = (await client.jetstream.stream_info(stream)).state.last_seq
    for consumer in consumers:
        if consumer.delivered and consumer.delivered.stream_seq > end:
            done = consumer.ack_floor.stream_seq if consumer.ack_floor else 0
            config = consumer.config.evolve(
                deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
                opt_start_seq=1 + (min(done, end) if consumer.num_ack_pending else end),
                opt_start_time=None,
            )
            # A start cannot be changed. Subscribers stay, as the delivery subject does.
            with suppress(NotFoundError):
                await client.jetstream.delete_consumer(stream, consumer.name)
            await client.jetstream.add_consumer(stream, config)
