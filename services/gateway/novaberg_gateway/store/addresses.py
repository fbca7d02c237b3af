"""Which pair token belongs to a user and a character."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID, uuid5

import sqlalchemy as sa

from novaberg_gateway.domain.checks import DEFAULT_ZONE
from novaberg_gateway.store.tables import pairs
from novaberg_mesh import Db

_OF_USER = (
    pairs.select()
    .where(pairs.c.user == sa.bindparam("user"))
    .order_by(pairs.c.active.desc().nulls_last())
)


@dataclass(frozen=True)
class Address:
    user: str
    character: str
    pair: str


@dataclass(frozen=True)
class Whereabouts:
    pair: str | None
    """None if the two have never talked."""
    zone: str
    """The last one that the user sent, to whichever character."""
    clock: datetime | None
    """The pair's newest speaking time."""


def new_pair(salt: UUID, character: str) -> str:
    """Derived, so that two first messages at once agree on it; salted, so that it names nobody."""
    return uuid5(salt, character).hex


async def whereabouts(db: Db, user: str, character: str) -> Whereabouts:
    rows = (await db.execute(_OF_USER, {"user": user})).all()
    zone = rows[0].zone if rows else DEFAULT_ZONE
    own = next((row for row in rows if row.character == character), None)
    return Whereabouts(own.pair, zone, own.clock) if own else Whereabouts(None, zone, None)


async def addresses_of(db: Db, user: str | None) -> list[Address]:
    """The pairs of one user, or of everyone."""
    query = sa.select(pairs.c.user, pairs.c.character, pairs.c.pair).order_by("user", "character")
    rows = await db.execute(query if user is None else query.where(pairs.c.user == user))
    return [Address(*row) for row in rows]


async def address_of(db: Db, pair: str) -> Address:
    query = sa.select(pairs.c.user, pairs.c.character, pairs.c.pair).where(pairs.c.pair == pair)
    return Address(*(await db.execute(query)).one())
