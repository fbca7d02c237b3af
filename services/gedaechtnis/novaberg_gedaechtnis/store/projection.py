"""Writes the memory's tables from its events."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope
from novaberg_contracts.gedaechtnis import (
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

_WEIGHT = ("gewicht_roh", "basis", "haeufigkeit", "verstaerkt_am")
_IS_ENTRY = sa.and_(kzg.c.pair == sa.bindparam("of_pair"), kzg.c.id == sa.bindparam("of_id"))
_UPDATE_ENTRY = kzg.update().where(_IS_ENTRY)
_UPDATE_NODE = lzg.update().where(
    lzg.c.pair == sa.bindparam("of_pair"), lzg.c.id == sa.bindparam("of_id")
)
_COPY_TO_NODE = lzg.insert().from_select(
    [*EPISODE_COLUMNS, *_WEIGHT],
    sa.select(
        *kzg.c[*EPISODE_COLUMNS], *(sa.bindparam(n, type_=lzg.c[n].type) for n in _WEIGHT)
    ).where(_IS_ENTRY),
)
_SET_EDGE = insert(edges).on_conflict_do_update(
    index_elements=edges.primary_key, set_={"gewicht": insert(edges).excluded.gewicht}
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
    await db.execute(kzg.insert(), row)


@store.on(EpisodesReinforced)
async def reinforce_entries(event: EpisodesReinforced, envelope: Envelope, db: Db) -> None:
    rows = [
        {"of_pair": envelope.pair, "of_id": e.id, **e.model_dump(exclude={"id"})}
        for e in event.entries
    ]
    await db.execute(_UPDATE_ENTRY, rows)


@store.on(EpisodePromoted)
async def promote_entry(event: EpisodePromoted, envelope: Envelope, db: Db) -> None:
    node = {"of_pair": envelope.pair, "of_id": event.node_id, **event.weight.model_dump()}
    await db.execute(_COPY_TO_NODE if event.node_id == event.entry_id else _UPDATE_NODE, node)
    await db.execute(
        _UPDATE_ENTRY, {"of_pair": envelope.pair, "of_id": event.entry_id, "node_id": event.node_id}
    )
    if event.edges:
        await db.execute(
            _SET_EDGE, [{"pair": envelope.pair, **edge.model_dump()} for edge in event.edges]
        )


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
