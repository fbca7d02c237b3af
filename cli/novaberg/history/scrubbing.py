"""Gets deleted rows out of Postgres's statistics, its files and its write-ahead log."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_gateway.store.holds import held
from novaberg_mesh import Db

PATIENCE = 30.0

_IS_ALLOWED = sa.text("SELECT current_setting('novaberg.scrub', true) = 'on'")
_OURS = "CAST(CAST(relnamespace AS regnamespace) AS text) = ANY (:schemas)"
_TABLES = sa.text(
    f"SELECT CAST(CAST(oid AS regclass) AS text) FROM pg_class WHERE relkind = 'r' AND {_OURS}"
)
# `ANALYZE` leaves the samples of a table that has become empty.
_DROP_SAMPLES = sa.text(
    f"DELETE FROM pg_statistic WHERE starelid IN (SELECT oid FROM pg_class WHERE {_OURS})"
)
_NOW = sa.text("SELECT CAST(CAST(pg_current_xact_id() AS xid) AS text)")
_IS_STILL_SEEN = sa.text("""
    SELECT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'
          AND greatest(age(backend_xmin), age(backend_xid))
              >= age(CAST(CAST(:since AS text) AS xid))
    )
""")
_LAST_SEGMENT = sa.text("SELECT max(name) FROM pg_ls_waldir() WHERE name ~ '^[0-9A-F]{24}$'")
# A switch does nothing in a segment that is still empty.
_FILL = sa.text("SELECT pg_logical_emit_message(false, 'novaberg', '')")
_SWITCH = sa.text("SELECT pg_walfile_name(pg_switch_wal() - 1)")


async def scrub(door: Door) -> bool:
    """False if it must be done again, as an older transaction still sees the deleted rows.

    Rewriting locks every table in turn, so it needs the server's setting `novaberg.scrub`, which
    the private Postgres has. Any other gets new statistics and a plain vacuum.
    """
    db, schemas = door.db, {"schemas": list(SERVICES)}
    tables = ", ".join((await db.execute(_TABLES, schemas)).scalars())
    if not (await db.execute(_IS_ALLOWED)).scalar():
        await db.execute(sa.text(f"VACUUM (ANALYZE) {tables}"))
        return True
    await db.execute(_DROP_SAMPLES, schemas)
    await db.execute(sa.text(f"ANALYZE {tables}"))
    if not await _older_transactions_end(db):
        return False
    # Messages queue meanwhile, so that no turn runs into a deadline behind a locked table.
    async with held(door.gateway, None):
        await db.execute(sa.text(f"VACUUM FULL {tables}, pg_statistic"))
    await _replace_wal(db)
    return True


async def _older_transactions_end(db: Db) -> bool:
    since = {"since": (await db.execute(_NOW)).scalar_one()}
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while (await db.execute(_IS_STILL_SEEN, since)).scalar():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            return True
    return False


async def _replace_wal(db: Db) -> None:
    """Segments that were recycled for the future still hold their past, so they are used up too."""
    last, ended = (await db.execute(_LAST_SEGMENT)).scalar_one(), ""
    while ended < last:
        await db.execute(_FILL)
        ended = (await db.execute(_SWITCH)).scalar_one()
    await db.execute(_FILL)
    await db.execute(sa.text("CHECKPOINT"))
