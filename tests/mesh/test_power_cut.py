"""The log loses its end, while Postgres and the consumers' positions keep theirs."""

from contextlib import suppress
from datetime import timedelta

import pytest
import sqlalchemy as sa

from novaberg.local.servers import started_servers
from novaberg_mesh import Unavailable
from novaberg_mesh.history.reading import LogReader
from novaberg_mesh.storage import copies
from tests.mesh.tally import Added, Asked, service
from tests.support.mesh import eventually, running_on
from tests.support.power import cut_to, synced_sizes


async def added(mesh, pair):
    with LogReader(mesh.client, [Added.event_type], [pair]) as log:
        return [envelope.data.amount async for envelope in log.events()]


async def add(talk, *amounts):
    for amount in amounts:
        await talk.send(Asked(amount=amount))
        while (await talk.next(Added)).amount != amount:
            pass


async def kept(mesh):
    await mesh.mesh.processor(service).outbox.tidy()
    return await copies.newest_first(mesh.db(service))


@pytest.mark.parametrize("torn", [0, 17])
async def test_the_lost_end_comes_back_in_order_and_new_events_are_handled(tmp_path, torn):
    with started_servers(tmp_path) as servers:
        async with running_on(servers, service) as mesh:
            talk = mesh.pair()
            await add(talk, 1)
            synced = synced_sizes(tmp_path)
            await add(talk, 2, 3, 4)
    cut_to(tmp_path, synced, torn)

    with started_servers(tmp_path) as servers:
        async with running_on(servers) as untouched:
            assert await added(untouched, talk.pair) == [1]
        async with running_on(servers, service) as mesh:
            await add(mesh.pair(talk.pair), 5)

            assert await added(mesh, talk.pair) == [1, 2, 3, 4, 5]


async def test_a_running_service_restores_a_log_that_comes_back_shorter(tmp_path):
    with started_servers(tmp_path) as servers:
        async with running_on(servers, service) as mesh:
            talk = mesh.pair()
            await add(talk, 1)
            synced = synced_sizes(tmp_path)
            await add(talk, 2, 3)
            await mesh.mesh.processor(service).outbox.tidy()
            await add(talk, 4)

            servers.private.nats.stop()
            cut_to(tmp_path, synced)
            servers.private.nats.restart()

            async def is_whole():
                with suppress(Unavailable):
                    return mesh.client.connection and len(await added(mesh, talk.pair)) == 4

            await eventually(is_whole)
            await add(mesh.pair(talk.pair), 5)

            assert await added(mesh, talk.pair) == [1, 2, 3, 4, 5]


async def test_what_was_deleted_on_purpose_does_not_come_back(bare_servers):
    async with running_on(bare_servers, service) as mesh:
        talk = mesh.pair()
        await add(talk, 1, 2, 3)
        last, _, first = await kept(mesh)
        await copies.drop(mesh.db(service), [last.id])
        for copy in (first, last):
            await mesh.client.jetstream.delete_msg(*copy.place)

    async with running_on(bare_servers, service) as mesh:
        assert await added(mesh, talk.pair) == [2]


@pytest.mark.parametrize("age", [2 * copies.KEPT_FOR, -timedelta(days=365)])
async def test_a_copy_expires_once_the_log_has_synced(mesh, age):
    await add(mesh.pair(), 1, 2)
    young, old, *_ = await kept(mesh)
    aged = sa.text(
        "UPDATE mesh_outbox SET published = now() - CAST(:age AS interval) WHERE id = :id"
    )
    await mesh.db(service).execute(aged, {"age": age, "id": old.id})

    await mesh.mesh.processor(service).outbox.expire_copies()

    assert young in await kept(mesh)
    assert old not in await kept(mesh)
