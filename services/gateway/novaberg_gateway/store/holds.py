"""Stops admitting turns for a while. A hold is an advisory lock, so it ends with its process."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import sqlalchemy as sa

from novaberg_gateway.store.tables import turns
from novaberg_mesh import Db, Processor
from novaberg_mesh.storage.ledger import outdate

_EVERYONE = "*"
_KEY = "hashtextextended('novaberg hold ' || {}, 0)"
_EVERYONE_KEY = _KEY.format(f"'{_EVERYONE}'")

IS_HELD = (
    f"NOT (pg_try_advisory_xact_lock_shared({_EVERYONE_KEY})"
    f" AND pg_try_advisory_xact_lock_shared({_KEY.format('pair')}))"
)
"""An SQL condition on a column `pair`."""

_IS_HELD = sa.text(f"SELECT {IS_HELD} FROM (SELECT CAST(:pair AS text) AS pair) AS one")
_HOLD = sa.text(f"SELECT pg_advisory_xact_lock({_KEY.format(':pair')})")


async def is_held(db: Db, pair: str) -> bool:
    return bool((await db.execute(_IS_HELD, {"pair": pair})).scalar())


@asynccontextmanager
async def held(gateway: Processor, pairs: Sequence[str] | None) -> AsyncIterator[None]:
    """Enter once none of the pairs (None: all) has an open turn. Their messages keep queueing."""
    open_turns = sa.select(turns.c.turn).where(
        turns.c.settled.is_(None), turns.c.admitted.is_not(None)
    )
    if pairs is not None:
        open_turns = open_turns.where(turns.c.pair.in_(pairs))
    async with gateway.database.transaction(patient=True) as lock:
        for pair in [_EVERYONE] if pairs is None else sorted(pairs):
            await lock.execute(_HOLD, {"pair": pair})
        # An admission that checked just before the hold must check again.
        await outdate(gateway.database, pairs)
        while (await gateway.database.execute(open_turns.limit(1))).first():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        yield
