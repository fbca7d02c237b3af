"""Whether one replica of a service can do its work, and how far each service is behind."""

import os
import socket
from collections import Counter

import nats.errors
import psutil

from novaberg_contracts import subjects
from novaberg_contracts.mesh import ModelHealth, ReplicaHealth
from novaberg_mesh.client import Client
from novaberg_mesh.errors import DiskFull, Unavailable
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.patience import answered_within
from novaberg_mesh.storage import ledger
from novaberg_mesh.storage.consumers import service_consumers
from novaberg_models.chat import ModelClient

NATS_DOWN = "NATS is unreachable"


async def check_health(processor: Processor) -> ReplicaHealth:
    problems = [] if processor.client.nats.is_connected else [NATS_DOWN]
    outbox = dead_letters = 0
    # Shorter than the asker waits, so that it learns the reason.
    patience = processor.settings.query_timeout * 0.8
    try:
        outbox, dead_letters = await answered_within(patience, "Postgres", _backlog(processor))
    except Unavailable as error:
        problems.append(str(error))
    if processor.database.is_full:
        problems.append(str(DiskFull()))
    if refusal := processor.client.refusal:
        problems.append(refusal)
    if processor.client.obstacle:
        problems = [processor.client.obstacle]
    return ReplicaHealth(
        service=processor.service.name,
        replica=f"{socket.gethostname()}:{os.getpid()}",
        problems=tuple(dict.fromkeys(problems)),
        outbox=outbox,
        dead_letters=dead_letters,
        uptime_seconds=processor.vitals.uptime,
        memory_bytes=psutil.Process().memory_info().rss,
        total=processor.vitals.total(),
        recent=processor.vitals.recent(),
        model=_model_health(processor.model) if processor.model else None,
    )


async def consumer_lag(client: Client) -> dict[str, int]:
    """By service, running or not: the events that it has yet to handle. Empty without NATS."""
    if not client.nats.is_connected:
        return {}
    lag = Counter[str]()
    try:
        async for consumer in service_consumers(client, subjects.STREAM):
            waiting = (consumer.num_pending or 0) + (consumer.num_ack_pending or 0)
            lag[subjects.service_of(consumer.name)] += waiting
    except nats.errors.Error:
        return {}
    return dict(lag)


async def _backlog(processor: Processor) -> tuple[int, int]:
    await processor.outbox.tidy()
    return await ledger.backlog(processor.database)


def _model_health(model: ModelClient) -> ModelHealth:
    status, silence = model.status, model.silent_seconds
    return ModelHealth(
        name=model.settings.model,
        last_call=status.last_failure if status.failing else status.last_success,
        problem=status.last_error if status.failing else None,
        silent_seconds=round(silence, 1) if silence > model.settings.timeout / 3 else None,
    )
