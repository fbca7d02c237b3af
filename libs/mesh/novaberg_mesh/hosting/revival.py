"""Revives consumers that a NATS cluster has stopped serving.

If a node dies just as an event is pushed through it, older servers take the consumer for
unsubscribed until all its subscribers have left (nats-server pull request 6807). A new leader
looks at the subscriptions afresh.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import nats.errors

from novaberg_contracts import subjects
from novaberg_mesh.client import Client
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.watching.logs import log

INTERVAL = 5.0


async def revive_consumers(processor: Processor) -> None:
    service = processor.service
    names = [subjects.consumer(service.name, event.event_type) for event in service.routes]
    while True:
        await asyncio.sleep(INTERVAL)
        await reelect_unbound(processor.client, names)


async def reelect_unbound(client: Client, subscribed: Iterable[str]) -> None:
    for name in subscribed:
        # During an outage or an election nobody answers; the next round asks again.
        with suppress(nats.errors.Error):
            if not (await client.jetstream.consumer_info(subjects.STREAM, name)).push_bound:
                log.warning("NATS stopped serving a consumer; it gets a new leader", consumer=name)
                step_down = f"$JS.API.CONSUMER.LEADER.STEPDOWN.{subjects.STREAM}.{name}"
                await client.nats.request(step_down, timeout=INTERVAL)
