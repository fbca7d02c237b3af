"""What a starting service finds on its servers."""

import asyncio
from unittest.mock import Mock

import pytest
from nats.js.api import ConsumerConfig

from novaberg.local.servers import started_servers
from novaberg_contracts import subjects
from novaberg_mesh import CannotStart, Settings, Unavailable, run_services
from novaberg_mesh.history import archive
from novaberg_mesh.history.records import last_seq
from novaberg_mesh.hosting import runner
from novaberg_mesh.watching.health import consumer_lag
from tests.mesh.tally import Added, Asked, service
from tests.support.mesh import running_on


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with started_servers(tmp_path_factory.mktemp("servers")) as started:
        yield started


async def test_it_waits_for_a_postgres_that_is_restarting(servers, monkeypatch):
    log = Mock(**{"warning.side_effect": lambda *_, **__: servers.private.postgres.restart()})
    monkeypatch.setattr(runner, "log", log)
    servers.private.postgres.stop()

    async with running_on(servers, service) as mesh:
        talk = mesh.pair()
        await talk.send(Asked(amount=2))

        assert (await talk.next(Added)).amount == 2
    log.warning.assert_called_once()


async def test_it_does_not_wait_for_a_database_that_does_not_exist(servers, monkeypatch):
    monkeypatch.setattr(runner, "START_PATIENCE", 3600)
    url = f"{servers.database_url.rpartition('/')[0]}/elsewhere"

    with pytest.raises(CannotStart, match="NOVABERG_DATABASE_URL"):
        async with run_services([service], Settings(nats_url=servers.nats_url, database_url=url)):
            pass


async def test_the_consumer_of_an_earlier_release_does_not_count_as_lag(servers, monkeypatch):
    async with running_on(servers, service) as mesh:
        await mesh.pair().send(Added(amount=1))
        name = subjects.consumer(service.name, Added.event_type)
        await mesh.client.jetstream.add_consumer(subjects.STREAM, ConsumerConfig(durable_name=name))
        assert (await consumer_lag(mesh.client))[service.name]
    monkeypatch.setattr(service, "retired", (Added,))

    async with running_on(servers, service) as mesh:
        assert not (await consumer_lag(mesh.client))[service.name]


async def test_a_silent_nats_is_an_outage_to_wait_for(servers):
    async with running_on(servers) as mesh:
        mesh.client.jetstream = mesh.client.nats.jetstream(timeout=0.1)
        await asyncio.to_thread(servers.private.nats.stop)
        try:
            for read in (last_seq, archive.begun):
                with pytest.raises(Unavailable):
                    await read(mesh.client)
        finally:
            await asyncio.to_thread(servers.private.nats.restart)
