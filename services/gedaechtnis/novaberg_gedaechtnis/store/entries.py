"""Reads of the short-term memory."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import numpy as np
import sqlalchemy as sa

from novaberg_contracts.gedaechtnis import Episode
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.store.tables import kzg
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import Db

_ENTRIES = sa.select(
    *kzg.c[*Episode.model_fields], *kzg.c["salienz_eingang", "verfaellt", "haeufigkeit"]
).where(kzg.c.pair == sa.bindparam("pair"))
_LIVING = _ENTRIES.where(kzg.c.node_id.is_(None), kzg.c.verfaellt > sa.bindparam("at"))
_DISTANCE = kzg.c.embedding.cosine_distance(sa.bindparam("vector"))
_NEAREST = (
    _LIVING.add_columns(_DISTANCE.label("distance"))
    .order_by("distance")
    .limit(sa.bindparam("limit"))
)
_SHARING = _LIVING.where(kzg.c.topic_keys.overlap(sa.bindparam("topics"))).order_by(
    kzg.c.turn, kzg.c.id
)
_SAID = _ENTRIES.where(
    kzg.c.beobachter == sa.bindparam("beobachter"),
    kzg.c.gesagt >= sa.bindparam("start"),
    kzg.c.gesagt < sa.bindparam("end"),
).limit(sa.bindparam("limit"))
_NEWEST = (kzg.c.turn.desc(), kzg.c.id)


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


async def living(db: Db, pair: str, at: datetime, limit: int) -> list[Entry]:
    rows = await db.execute(_LIVING.order_by(*_NEWEST).limit(limit), {"pair": pair, "at": at})
    return list(map(_entry, rows))


async def said_between(
    db: Db,
    pair: str,
    beobachter: str,
    period: tuple[datetime, datetime],
    limit: int,
    *,
    strongest: bool,
) -> list[Entry]:
    """Expired and promoted entries too; the strongest first, or else the newest."""
    order = (
        (kzg.c.salienz_eingang.desc(), kzg.c.haeufigkeit.desc(), *_NEWEST) if strongest else _NEWEST
    )
    parameters = {
        "pair": pair,
        "beobachter": beobachter,
        "start": period[0],
        "end": period[1],
        "limit": limit,
    }
    return list(map(_entry, await db.execute(_SAID.order_by(*order), parameters)))


async def embedding_of(db: Db, pair: str, entry_id: UUID) -> Vector:
    query = sa.select(kzg.c.embedding).where(kzg.c.pair == pair, kzg.c.id == entry_id)
    return np.array((await db.execute(query)).scalar_one(), dtype=np.float32)


async def traces_of(
    db: Db, pair: str, turns: Sequence[int], echo_cosine: float
) -> tuple[UUID, ...]:
    """The ids of all that the turns left: their entries, their nodes, and her later echoes."""
    said = kzg.alias("said")
    quotes = sa.func.strpos(kzg.c.inhalt, said.c.inhalt) > 0
    resembles = kzg.c.embedding.cosine_distance(said.c.embedding) <= 1 - echo_cosine
    echo = sa.and_(
        said.c.beobachter == "user",
        kzg.c.beobachter == "assistant",
        kzg.c.turn > said.c.turn,
        quotes | resembles,
    )
    query = (
        sa.select(kzg.c.id, kzg.c.node_id)
        .join(said, sa.or_(kzg.c.id == said.c.id, kzg.c.node_id == said.c.node_id, echo))
        .where(kzg.c.pair == pair, said.c.pair == pair, said.c.turn.in_(turns))
    )
    return tuple(sorted({found for row in await db.execute(query) for found in row if found}))


async def hanging_on(db: Db, pair: str, entry_ids: Sequence[UUID]) -> set[UUID]:
    """Those of the calendar entries that a memory hangs on."""
    query = sa.select(kzg.c.entry_id).where(kzg.c.pair == pair, kzg.c.entry_id.in_(entry_ids))
    return set((await db.execute(query)).scalars())
