"""Reads of the short-term memory."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import numpy as np
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from novaberg_contracts.gedaechtnis import Episode
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.store.tables import passages
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import Db

_ENTRIES = sa.select(
    *passages.c[*Episode.model_fields], *passages.c["salienz_eingang", "verfaellt", "haeufigkeit"]
).where(passages.c.pair == sa.bindparam("pair"))
_LIVING = _ENTRIES.where(passages.c.node_id.is_(None), passages.c.verfaellt > sa.bindparam("at"))
_DISTANCE = passages.c.embedding.cosine_distance(sa.bindparam("vector"))
_NEAREST = (
    _LIVING.add_columns(_DISTANCE.label("distance"))
    .order_by("distance")
    .limit(sa.bindparam("limit"))
)
_SHARING = _LIVING.where(passages.c.topic_keys.overlap(sa.bindparam("topics"))).order_by(
    passages.c.turn, passages.c.id
)
_SAID = _ENTRIES.where(
    passages.c.beobachter == sa.bindparam("beobachter"),
    passages.c.turn > 0,
    passages.c.gesagt >= sa.bindparam("start"),
    passages.c.gesagt < sa.bindparam("end"),
).limit(sa.bindparam("limit"))
_NEWEST = (passages.c.turn.desc(), passages.c.id)


def _entry(row: sa.Row[*tuple[Any, ...]]) -> Entry:
    return Entry(
        Episode.model_validate(row._mapping), row.salienz_eingang, row.verfaellt, row.haeufigkeit
    )


async def nearest(
    db: Db, pair: str, at: datetime, vector: Vector, limit: int
) -> list[tuple[Entry, float]]:
    """The living entries nearest to the vector, each with its cosine."""
    rows = await db.execute(_NEAREST, {"pair": pair, "at": at, "vector": vector, "limit": limit})
    return [(_entry(row), 1 - row.distance) for row in rows]


async def sharing_a_topic(db: Db, pair: str, at: datetime, topics: Collection[str]) -> list[Entry]:
    rows = await db.execute(_SHARING, {"pair": pair, "at": at, "topics": list(topics)})
    return list(map(_entry, rows))


async def said_between(
    db: Db,
    pair: str,
    beobachter: str,
    period: tuple[datetime, datetime],
    limit: int,
) -> list[Entry]:
    """Expired and promoted entries too, the newest first."""
    parameters = {
        "pair": pair,
        "beobachter": beobachter,
        "start": period[0],
        "end": period[1],
        "limit": limit,
    }
    return list(map(_entry, await db.execute(_SAID.order_by(*_NEWEST), parameters)))


async def embedding_of(db: Db, pair: str, entry_id: UUID) -> Vector:
    query = sa.select(passages.c.embedding).where(
        passages.c.pair == pair, passages.c.id == entry_id
    )
    return np.array((await db.execute(query)).scalar_one(), dtype=np.float32)


async def of_turns(db: Db, pair: str, turns: Collection[int]) -> list[Entry]:
    """Of both sides, and in any state."""
    query = _ENTRIES.where(passages.c.turn.in_(turns)).order_by(*_NEWEST)
    return list(map(_entry, await db.execute(query, {"pair": pair})))


async def with_ids(db: Db, pair: str, ids: Collection[UUID]) -> list[Entry]:
    query = _ENTRIES.where(passages.c.id.in_(ids)).order_by(*_NEWEST)
    return list(map(_entry, await db.execute(query, {"pair": pair})))


async def found_by(db: Db, pair: str, keys: Collection[str]) -> list[Entry]:
    """Those with a person who goes by one of these keys."""
    path = sa.literal_column("'$.personen[*].keys[*] ? (@ == $keys[*])'", sa.Text)
    names = sa.func.jsonb_path_exists(
        passages.c.telling, path, sa.literal({"keys": sorted(keys)}, JSONB)
    )
    return list(
        map(_entry, await db.execute(_ENTRIES.where(names).order_by(*_NEWEST), {"pair": pair}))
    )


async def hanging_on(db: Db, pair: str, entry_ids: Sequence[UUID]) -> set[UUID]:
    """Those of the calendar entries that a memory hangs on."""
    query = sa.select(passages.c.entry_id).where(
        passages.c.pair == pair, passages.c.entry_id.in_(entry_ids)
    )
    return set((await db.execute(query)).scalars())
