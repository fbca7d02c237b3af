"""The tables of format 1 become passages."""

from shutil import copy
from uuid import uuid4

import sqlalchemy as sa

from novaberg_gedaechtnis.store import nodes, told
from novaberg_gedaechtnis.store.projection import store
from novaberg_mesh import Store
from novaberg_mesh.storage.database import Database
from novaberg_mesh.storage.schema import migrate
from tests.support.mesh import MARCH
from tests.support.servers import running_servers

PAIR = uuid4().hex
EPISODE = f"""
    '{PAIR}', '{uuid4()}', 2, now(), 'user', 'Ich segle gern.', '{{}}', '{{}}', '{{}}', NULL, NULL,
    NULL, '{{}}', array_fill(0.05, ARRAY[384])::halfvec
"""


async def test_a_node_keeps_its_weight_and_every_turn_is_read_anew(tmp_path):
    copy(store.migrations / "gedaechtnis_0001_memories.py", tmp_path)
    with running_servers() as servers:
        db = Database(servers.database_url, "gedaechtnis")
        await migrate(db, Store(store.metadata, tmp_path))
        for statement in (
            f"INSERT INTO kzg VALUES ({EPISODE}, 0.8, 1, now(), NULL)",
            f"INSERT INTO lzg VALUES ({EPISODE}, 0.9, 3.7, 4, '{MARCH}')",
            f"INSERT INTO mesh_pairs (pair, version, turn) VALUES ('{PAIR}', 1, 3)",
        ):
            await db.execute(sa.text(statement))

        await migrate(db, store)

        (node,) = await nodes.heaviest(db, PAIR, MARCH, "user", 5)
        unread = await told.unread_turns(db, PAIR, 10)
        await db.close()

    assert (node.weight.basis, node.weight.haeufigkeit) == (3.7, 4)
    assert unread == [3, 2, 1]
