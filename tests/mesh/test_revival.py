import asyncio
from dataclasses import replace

import pytest

from chaos.cluster import free_ports
from chaos.servers import NODES, NatsCluster
from novaberg_contracts import subjects
from novaberg_mesh import Settings, run_services
from novaberg_mesh.hosting import revival
from tests.mesh import tally
from tests.support.mesh import PATIENCE, eventually


@pytest.fixture
async def cluster(tmp_path):
    nats = NatsCluster(tmp_path, tmp_path, free_ports(3 * NODES))
    try:
        await asyncio.wait_for(nats.formed(), PATIENCE)
        yield nats
    finally:
        for node in nats.nodes:
            node.stop()


async def test_only_a_consumer_that_is_not_served_gets_a_new_leader(
    cluster, bare_servers, monkeypatch
):
    monkeypatch.setattr(revival, "INTERVAL", 1.0)
    settings = Settings(
        nats_url=cluster.url, database_url=bare_servers.database_url, stream_replicas=NODES
    )
    stuck = subjects.consumer("tally", tally.Left.event_type)
    elected = []

    async def note(advisory):
        elected.append(advisory.subject.rpartition(".")[2])

    async def elected_again():
        return elected.count(stuck) >= 3

    async with run_services([tally.service], settings) as mesh:
        log = mesh.client.jetstream
        # The server's fault needs a race. A consumer that pushes to nobody looks the same.
        config = (await log.consumer_info(subjects.STREAM, stuck)).config
        await log.delete_consumer(subjects.STREAM, stuck)
        await log.add_consumer(subjects.STREAM, replace(config, deliver_subject="nobody"))
        await mesh.client.nats.subscribe("$JS.EVENT.ADVISORY.CONSUMER.LEADER_ELECTED.>", cb=note)

        await eventually(elected_again)

    assert set(elected) == {stuck}
