"""Asks the servers and every replica how they are."""

import asyncio
from collections.abc import Awaitable
from itertools import chain

import sqlalchemy as sa

from novaberg_contracts.mesh import ReplicaHealth
from novaberg_contracts.services import SERVICES
from novaberg_gateway.domain.health import MeshHealth, Servers, model_state, service_health
from novaberg_gateway.door import Door
from novaberg_mesh import Client, Unavailable
from novaberg_mesh.patience import answered_within
from novaberg_mesh.watching.health import NATS_DOWN, consumer_lag


async def read_health(door: Door) -> MeshHealth:
    client, patience = door.mesh.client, door.mesh.settings.query_timeout
    async with asyncio.TaskGroup() as asking:
        postgres = asking.create_task(_answers(patience, door.db.execute(sa.select(1))))
        nats = await _answers(patience, client.round_trip())
        replicas, lag = await read_replicas(client) if nats else ([], {})
    outage = client.obstacle or NATS_DOWN
    services = tuple(
        service_health(
            name,
            [replica for replica in replicas if replica.service == name],
            lag.get(name),
            f"no replica answers; start one with `novaberg run {name}`" if nats else outage,
        )
        for name in SERVICES
    )
    return MeshHealth(
        ready=postgres.result() and all(service.ready for service in services),
        servers=Servers(postgres=postgres.result(), nats=nats),
        model=model_state(replicas),
        services=services,
    )


async def read_replicas(client: Client) -> tuple[list[ReplicaHealth], dict[str, int]]:
    """With each service's lag."""
    found, lag = await asyncio.gather(
        asyncio.gather(*map(client.replicas, SERVICES)), consumer_lag(client)
    )
    return list(chain(*found)), lag


async def _answers(patience: float, request: Awaitable[object]) -> bool:
    try:
        await answered_within(patience, "the server", request)
    except Unavailable:
        return False
    return True
