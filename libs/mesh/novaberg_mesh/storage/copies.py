"""The outbox's copies of published events, from which a log that lost its end is restored.

NATS acknowledges an event before it is on disk, and syncs within two minutes. Postgres has it on
disk before that, so its row stays for longer than the sync can take.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa

from novaberg_mesh.client import Place
from novaberg_mesh.storage.database import Db

KEPT_FOR = timedelta(minutes=5)

# This commit need not wait for the disk: if it is lost, the events are only published twice.
_KEEP = sa.text("""
    WITH kept AS (
        UPDATE mesh_outbox SET published = now(), stream = sent.stream, position = sent.position
        FROM unnest(CAST(:ids AS uuid[]), CAST(:streams AS text[]), CAST(:positions AS bigint[]))
            AS sent (id, stream, position)
        WHERE published IS NULL AND mesh_outbox.id = sent.id
    )
    SELECT set_config('synchronous_commit', 'off', true)
""")
_NEWEST_FIRST = sa.text(
    "SELECT id, stream, position FROM mesh_outbox WHERE published IS NOT NULL"
    " ORDER BY position DESC"
)
_REQUEUE = sa.text(
    "UPDATE mesh_outbox SET published = NULL, stream = NULL, position = NULL WHERE id = ANY (:ids)"
)
# Both ways, as a clock that ran ahead may have been put right since.
_EXPIRE = sa.text("""
    DELETE FROM mesh_outbox
    WHERE published NOT BETWEEN now() - CAST(:age AS interval) AND now() + CAST(:age AS interval)
""")
_DROP = sa.text("DELETE FROM mesh_outbox WHERE id = ANY (:ids)")


@dataclass(frozen=True)
class Copy:
    id: UUID
    place: Place


async def keep(db: Db, published: Mapping[UUID, Place]) -> None:
    streams, positions = zip(*published.values(), strict=True)
    await db.execute(_KEEP, {"ids": list(published), "streams": streams, "positions": positions})


async def newest_first(db: Db) -> list[Copy]:
    rows = await db.execute(_NEWEST_FIRST)
    return [Copy(row.id, Place(row.stream, row.position)) for row in rows]


async def requeue(db: Db, ids: Collection[UUID]) -> None:
    await db.execute(_REQUEUE, {"ids": list(ids)})


async def expire(db: Db) -> None:
    await db.execute(_EXPIRE, {"age": KEPT_FOR})


async def drop(db: Db, ids: Collection[UUID]) -> None:
    """Call this before events are deleted from the log, in the schema of the service that emitted
    them. Otherwise their words stay here for minutes, and a start may take them for lost.
    """
    await db.execute(_DROP, {"ids": list(ids)})
