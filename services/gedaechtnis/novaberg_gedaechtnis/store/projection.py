"""Writes the memory's tables from its events."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, insert

from novaberg_contracts import Envelope
from novaberg_contracts.gedaechtnis import (
    Edge,
    EpisodeNoted,
    EpisodePromoted,
    EpisodesReinforced,
    MemoriesForgotten,
    MemoriesRetimed,
    TagsMerged,
)
from novaberg_gedaechtnis.domain.short_term import topic_keys
from novaberg_gedaechtnis.store.tables import EPISODE_COLUMNS, edges, kzg, lzg, metadata
from novaberg_gedaechtnis.store.vectors import unpacked
from novaberg_mesh import Db, Store

store = Store(
    metadata,
    Path(__file__).parent / "migrations",
    session={
        # All pairs share the index, so a scan must go on until it has enough of this pair.
        "hnsw.iterative_scan": "strict_order",
        "hnsw.ef_search": "64",
        # A cached plan fits one pair's size, and would be used for all of them.
        "plan_cache_mode": "force_custom_plan",
    },
)

_ADD_ENTRY = kzg.insert()
_WEIGHT = ("gewicht_roh", "basis", "haeufigkeit", "verstaerkt_am")
_IS_ENTRY = sa.and_(kzg.c.pair == sa.bindparam("of_pair"), kzg.c.id == sa.bindparam("of_id"))
_UPDATE_ENTRY = kzg.update().where(_IS_ENTRY)

# A promotion is one statement. Its edges travel as an array for each column.
_EDGE = tuple(Edge.model_fields)
_NEW_EDGES = (
    sa.func.unnest(*(sa.bindparam(f"edges_{n}", type_=ARRAY(edges.c[n].type)) for n in _EDGE))
    .table_valued(*_EDGE)
    .render_derived()
)
_BESIDE_NODE = (
    _UPDATE_ENTRY.values(node_id=sa.bindparam("of_node")).cte(),
    insert(edges)
    .from_select(["pair", *_EDGE], sa.select(sa.bindparam("of_pair", type_=sa.Text), _NEW_EDGES))
    .on_conflict_do_update(
        index_elements=edges.primary_key, set_={"gewicht": insert(edges).excluded.gewicht}
    )
    .cte(),
)
_NEW_WEIGHT = {n: sa.bindparam(f"new_{n}", type_=lzg.c[n].type) for n in _WEIGHT}
_STRENGTHEN_NODE = (
    lzg.update()
    .where(lzg.c.pair == sa.bindparam("of_pair"), lzg.c.id == sa.bindparam("of_node"))
    .values(_NEW_WEIGHT)
    .add_cte(*_BESIDE_NODE)
)
_COPY_TO_NODE = (
    lzg.insert()
    .from_select(
        [*EPISODE_COLUMNS, *_WEIGHT],
        sa.select(*kzg.c[*EPISODE_COLUMNS], *_NEW_WEIGHT.values()).where(_IS_ENTRY),
    )
    .add_cte(*_BESIDE_NODE)
)


@store.on(EpisodeNoted)
async def add_entry(event: EpisodeNoted, envelope: Envelope, db: Db) -> None:
    episode = event.episode
    row = {
        **episode.model_dump(),
        **episode.model_dump(mode="json", include={"zeit", "labels"}),
        "pair": envelope.pair,
        "topic_keys": sorted(topic_keys(episode.themen)),
        "zeit_start": episode.zeit and episode.zeit.start,
        "embedding": unpacked(event.embedding),
        "salienz_eingang": event.salienz_eingang,
        "haeufigkeit": 1,
        "verfaellt": event.verfaellt,
    }
    await db.execute(_ADD_ENTRY, row)


@store.on(EpisodesReinforced)
async def reinforce_entries(event: EpisodesReinforced, envelope: Envelope, db: Db) -> None:
    rows = [
        {"of_pair": envelope.pair, "of_id": e.id, **e.model_dump(exclude={"id"})}
        for e in event.entries
    ]
    await db.execute(_UPDATE_ENTRY, rows)


@store.on(EpisodePromoted)
async def promote_entry(event: EpisodePromoted, envelope: Envelope, db: Db) -> None:
    parameters = {
        "of_pair": envelope.pair,
        "of_id": event.entry_id,
        "of_node": event.node_id,
        **{f"new_{name}": value for name, value in event.weight},
        **{f"edges_{name}": [getattr(edge, name) for edge in event.edges] for name in _EDGE},
    }
    is_new = event.node_id == event.entry_id
    await db.execute(_COPY_TO_NODE if is_new else _STRENGTHEN_NODE, parameters)


@store.on(MemoriesForgotten)
async def forget(event: MemoriesForgotten, envelope: Envelope, db: Db) -> None:
    for table in (kzg, lzg):
        await db.execute(
            table.delete().where(table.c.pair == envelope.pair, table.c.id.in_(event.ids))
        )
    touching = edges.c.von.in_(event.ids) | edges.c.nach.in_(event.ids)
    await db.execute(edges.delete().where(edges.c.pair == envelope.pair, touching))


@store.on(TagsMerged)
async def merge_tags(event: TagsMerged, envelope: Envelope, db: Db) -> None:
    for table in (kzg, lzg):
        tagged = table.update().where(
            table.c.pair == envelope.pair, table.c.entitaeten.contains([event.retired])
        )
        merged = sa.func.array_replace(table.c.entitaeten, event.retired, event.survivor)
        await db.execute(tagged.values(entitaeten=merged))


@store.on(MemoriesRetimed)
async def follow_entry(event: MemoriesRetimed, envelope: Envelope, db: Db) -> None:
    for table in (kzg, lzg):
        hanging = table.update().where(
            table.c.pair == envelope.pair, table.c.entry_id == event.entry_id
        )
        await db.execute(
            hanging.values(zeit=event.zeit.model_dump(mode="json"), zeit_start=event.zeit.start)
        )
