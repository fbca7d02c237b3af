from random import Random
from uuid import uuid4

from novaberg.local.servers import started_servers
from novaberg_contracts import subjects
from novaberg_mesh.history.records import erase_record, records
from tests.history.remains import files_holding
from tests.support.mesh import running_on


async def test_erasing_holds_while_nats_shrinks_its_files(tmp_path):
    """It rewrites a file that is mostly gaps, which moves the messages still to be erased."""
    order = Random(1).sample(range(1, 501), 500)
    staying = sorted(order[:25])
    with started_servers(tmp_path) as servers:
        async with running_on(servers) as mesh:
            for seq in range(1, 501):
                body = (b"bleibt. " if seq in staying else b"geheim. ") * 5000
                await mesh.client.append(subjects.event("a", "x.y"), uuid4().hex, body)
            assert len(files_holding(tmp_path / "nats", "geheim")) > 1
            for seq in [*order[25:], order[-1]]:
                await erase_record(mesh.client, seq)
            assert files_holding(tmp_path / "nats", "geheim") == []

    with started_servers(tmp_path) as servers:
        async with running_on(servers) as mesh:
            left = [each async for each in records(mesh.client, subjects.ALL_EVENTS, 0, 500)]

    assert [(r.seq, r.body) for r in left] == [(seq, b"bleibt. " * 5000) for seq in staying]
