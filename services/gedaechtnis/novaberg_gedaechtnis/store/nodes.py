"""Reads of the long-term memory."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts.gedaechtnis import Edge, Episode, NodeWeight
from novaberg_gedaechtnis.domain.edges import TOLERANCE
from novaberg_gedaechtnis.domain.long_term import ACTIVE_FROM, DECAY_PER_DAY, Node
from novaberg_gedaechtnis.domain.short_term import topic_keys
from novaberg_gedaechtnis.store.tables import edges, passages
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import Db

_NODES = sa.select(
    *passages.c[*Episode.model_fields, "gewicht_roh", "basis", "verstaerkt_am"],
    passages.c.bestaetigt.label("haeufigkeit"),
).where(passages.c.pair == sa.bindparam("pair"), passages.c.basis.is_not(None))
_AGE = sa.bindparam("at", type_=passages.c.verstaerkt_am.type) - passages.c.verstaerkt_am
_STRENGTH = passages.c.basis * sa.func.exp(
    sa.cast(sa.extract("epoch", _AGE), sa.Double) * (-DECAY_PER_DAY / 86_400)
)
_IS_ACTIVE = _STRENGTH >= ACTIVE_FROM
_NEWEST = (passages.c.turn.desc(), passages.c.id)
_LIMIT = sa.bindparam("limit", type_=sa.Integer)

_DISTANCE = passages.c.embedding.cosine_distance(sa.bindparam("vector"))
_MEASURED = _NODES.add_columns(_DISTANCE.label("distance"))
# Adding nothing keeps the planner off the index, which is slower for a small pair, and inexact.
_NEAREST = {
    (exact, active): (_MEASURED.where(_IS_ACTIVE) if active else _MEASURED)
    .order_by(_DISTANCE + 0 if exact else _DISTANCE)
    .limit(_LIMIT)
    for exact in (True, False)
    for active in (True, False)
}
_TAGGED = (
    _NODES.where(_IS_ACTIVE, passages.c.entitaeten.overlap(sa.bindparam("entities")))
    .order_by(_STRENGTH.desc(), *_NEWEST)
    .limit(_LIMIT)
)
_BY_ID = _NODES.with_only_columns(passages.c.id).where(passages.c.id == sa.bindparam("id"))
_LAYERS = {
    "entities": passages.c.entitaeten.overlap(sa.bindparam("entities")),
    "topics": passages.c.topic_keys.overlap(sa.bindparam("topics")),
    "earliest": passages.c.zeit.is_not(None)
    & passages.c.zeit_start.between(sa.bindparam("earliest"), sa.bindparam("latest")),
}

_STEP = (
    sa.func.unnest(
        sa.bindparam("starts", type_=passages.c.entitaeten.type),
        sa.bindparam("backs", type_=passages.c.entitaeten.type),
    )
    .table_valued("start", "back")
    .render_derived()
)
_OUT = (
    _NODES.add_columns(edges.c.gewicht)
    .join(edges, sa.and_(edges.c.pair == passages.c.pair, edges.c.nach == passages.c.id))
    .where(edges.c.von == _STEP.c.start, edges.c.nach != _STEP.c.back, _IS_ACTIVE)
    .order_by(edges.c.gewicht.desc(), edges.c.nach)
    .limit(_LIMIT)
    .lateral()
)
_FOLLOW = sa.select(_STEP.c.start, _OUT).select_from(_STEP.join(_OUT, sa.true()))


def _node(row: sa.Row[*tuple[Any, ...]]) -> Node:
    fields = row._mapping
    cosine = 1 - fields.get("distance", 1.0)
    return Node(Episode.model_validate(fields), NodeWeight.model_validate(fields), cosine)


async def nearest(
    db: Db, pair: str, vector: Vector, limit: int, *, exact: bool, active_at: datetime | None = None
) -> list[Node]:
    parameters = {"pair": pair, "vector": vector, "limit": limit, "at": active_at}
    return list(map(_node, await db.execute(_NEAREST[exact, active_at is not None], parameters)))


async def tagged(
    db: Db, pair: str, at: datetime, entities: Sequence[UUID], limit: int
) -> list[Node]:
    """Active nodes tagged with any of the entities, the strongest first."""
    parameters = {"pair": pair, "at": at, "entities": list(entities), "limit": limit}
    return list(map(_node, await db.execute(_TAGGED, parameters)))


async def follow(
    db: Db, pair: str, at: datetime, steps: dict[UUID, UUID], limit: int
) -> list[tuple[UUID, Node]]:
    """Where each node's heaviest edges lead. `steps` maps it to the node not to go back to."""
    parameters = {
        "pair": pair,
        "at": at,
        "starts": list(steps),
        "backs": list(steps.values()),
        "limit": limit,
    }
    return [(row.start, _node(row)) for row in await db.execute(_FOLLOW, parameters)]


async def sharing_a_layer(
    db: Db, pair: str, episode: Episode, vector: Vector, limit: int
) -> list[Node]:
    """The newest nodes that share an entity, a topic or a date with the episode."""
    layers: dict[str, Any] = {}
    if episode.entitaeten:
        layers["entities"] = list(episode.entitaeten)
    if topics := topic_keys(episode.themen):
        layers["topics"] = sorted(topics)
    if zeit := episode.zeit:
        reach = TOLERANCE[zeit.praezision]
        layers |= {"earliest": zeit.start - reach, "latest": zeit.start + reach}
    if not layers:
        return []
    parameters = {"pair": pair, "vector": vector, "limit": limit, **layers}
    return list(map(_node, await db.execute(_sharing(frozenset(layers)), parameters)))


@cache
def _sharing(given: frozenset[str]) -> sa.CompoundSelect[Any]:
    layers = (layer for name, layer in _LAYERS.items() if name in given)
    return sa.union_all(*(_MEASURED.where(one).order_by(*_NEWEST).limit(_LIMIT) for one in layers))


async def edges_from(db: Db, pair: str, node_id: UUID, limit: int) -> list[tuple[Edge, float]]:
    """The node's heaviest edges, each with the raw weight of its other end."""
    query = (
        sa.select(edges, passages.c.gewicht_roh)
        .join(passages, sa.and_(passages.c.pair == edges.c.pair, passages.c.id == edges.c.nach))
        .where(edges.c.pair == pair, edges.c.von == node_id)
        .order_by(edges.c.gewicht.desc(), edges.c.nach)
        .limit(limit)
    )
    return [(Edge.model_validate(row._mapping), row.gewicht_roh) for row in await db.execute(query)]


async def heaviest(db: Db, pair: str, at: datetime, beobachter: str, limit: int) -> list[Node]:
    query = _NODES.where(_IS_ACTIVE, passages.c.beobachter == beobachter).order_by(
        passages.c.gewicht_roh.desc(), *_NEWEST
    )
    return list(map(_node, await db.execute(query.limit(limit), {"pair": pair, "at": at})))


async def exists(db: Db, pair: str, node_id: UUID) -> bool:
    return bool((await db.execute(_BY_ID, {"pair": pair, "id": node_id})).first())
