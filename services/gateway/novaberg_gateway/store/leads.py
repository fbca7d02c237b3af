"""Finds turns that were timed by a clock which was ahead of the present one."""

from datetime import datetime

import sqlalchemy as sa

from novaberg_gateway.domain.clock import SLACK, Lead
from novaberg_gateway.store.tables import pairs, turns
from novaberg_mesh import Db

_LIMIT = sa.bindparam("limit", type_=turns.c.at.type)
# Where the clock gave the speaking time, the real time of accepting agrees with it.
_IS_AHEAD = sa.and_(
    turns.c.at > _LIMIT,
    turns.c.accepted > _LIMIT,
    turns.c.at.between(turns.c.accepted - SLACK, turns.c.accepted + SLACK),
)
_PAIRS = sa.select(pairs.c.pair).where(
    pairs.c.clock > _LIMIT, sa.exists().where(turns.c.pair == pairs.c.pair, _IS_AHEAD)
)
_AHEAD = sa.select(sa.func.min(turns.c.turn), sa.func.max(turns.c.at)).where(
    turns.c.pair == sa.bindparam("pair"), _IS_AHEAD
)


async def pairs_ahead(db: Db, now: datetime) -> list[str]:
    return list((await db.execute(_PAIRS, {"limit": now + SLACK})).scalars())


async def lead_of(db: Db, pair: str, now: datetime) -> Lead | None:
    first, newest = (await db.execute(_AHEAD, {"pair": pair, "limit": now + SLACK})).one()
    if first is None:
        return None
    before = sa.select(turns.c.at).filter_by(pair=pair, turn=first - 1)
    return Lead(newest, (await db.execute(before)).scalar())
