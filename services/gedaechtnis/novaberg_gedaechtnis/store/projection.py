"""Writes the memory's tables from its events."""

from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, insert

from novaberg_contracts import Envelope
from novaberg_contracts.clock import PassagesSetBack
from novaberg_contracts.gedaechtnis import (
    BacklogRead,
    Edge,
    EpisodeNoted,
    EpisodePromoted,
    EpisodesImported,
    EpisodesReinforced,
    GedaechtnisClosed,
    MemoriesForgotten,
    MemoriesRetimed,
    PassagesRelabelled,
    PlansAdvanced,
    TagsMerged,
    TurnLeftUnread,
    ValuesOutdated,
)
from novaberg_gedaechtnis.domain.passages import outdated_words
from novaberg_gedaechtnis.domain.short_term import topic_keys
from novaberg_gedaechtnis.store.tables import backlog, edges, metadata, passages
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

_NEW = insert(passages)
_REREAD = ("inhalt", "embedding", "telling", "zeit", "zeit_start")
_ADD_ENTRY = _NEW.on_conflict_do_update(
    index_elements=passages.primary_key, set_={name: _NEW.excluded[name] for name in _REREAD}
)
_OF_PAIR = passages.c.pair == sa.bindparam("of_pair")
_UPDATE_ENTRY = passages.update().where(_OF_PAIR, passages.c.id == sa.bindparam("of_id"))

# The edges of a promotion travel as an array for each column.
_EDGE = tuple(Edge.model_fields)
_NEW_EDGES = (
    sa.func.unnest(*(sa.bindparam(f"edges_{n}", type_=ARRAY(edges.c[n].type)) for n in _EDGE))
    .table_valued(*_EDGE)
    .render_derived()
)
_WEIGH_NODE = _UPDATE_ENTRY.add_cte(
    insert(edges)
    .from_select(["pair", *_EDGE], sa.select(sa.bindparam("of_pair", type_=sa.Text), _NEW_EDGES))
    .on_conflict_do_update(
        index_elements=edges.primary_key, set_={"gewicht": insert(edges).excluded.gewicht}
    )
    .cte()
)


@store.on(EpisodeNoted)
async def add_entry(event: EpisodeNoted, envelope: Envelope, db: Db) -> None:
    await db.execute(_ADD_ENTRY, _row(event, envelope))


@store.on(EpisodesImported)
async def add_imported(event: EpisodesImported, envelope: Envelope, db: Db) -> None:
    await db.execute(_ADD_ENTRY, [_row(noted, envelope) for noted in event.noted])


def _row(event: EpisodeNoted, envelope: Envelope) -> dict[str, object]:
    episode = event.episode
    return {
        **episode.model_dump(),
        **episode.model_dump(mode="json", include={"zeit", "labels", "telling"}),
        "pair": envelope.pair,
        "topic_keys": sorted(topic_keys(episode.themen)),
        "zeit_start": episode.zeit and episode.zeit.start,
        "embedding": unpacked(event.embedding),
        "salienz_eingang": event.salienz_eingang,
        "haeufigkeit": 1,
        "verfaellt": event.verfaellt,
    }


@store.on(EpisodesReinforced)
async def reinforce_entries(event: EpisodesReinforced, envelope: Envelope, db: Db) -> None:
    rows = [
        {"of_pair": envelope.pair, "of_id": e.id, **e.model_dump(exclude={"id"})}
        for e in event.entries
    ]
    await db.execute(_UPDATE_ENTRY, rows)


@store.on(EpisodePromoted)
async def promote_entry(event: EpisodePromoted, envelope: Envelope, db: Db) -> None:
    links = event.all_edges
    node = {
        "of_pair": envelope.pair,
        "of_id": event.node_id,
        "node_id": event.node_id,
        "bestaetigt": event.weight.haeufigkeit,
        **event.weight.model_dump(exclude={"haeufigkeit"}),
        **{f"edges_{name}": [getattr(edge, name) for edge in links] for name in _EDGE},
    }
    await db.execute(_WEIGH_NODE, node)
    if event.entry_id != event.node_id:
        absorbed = {"of_pair": envelope.pair, "of_id": event.entry_id, "node_id": event.node_id}
        await db.execute(_UPDATE_ENTRY, absorbed)


@store.on(MemoriesForgotten)
async def forget(event: MemoriesForgotten, envelope: Envelope, db: Db) -> None:
    await db.execute(
        passages.delete().where(passages.c.pair == envelope.pair, passages.c.id.in_(event.ids))
    )
    touching = edges.c.von.in_(event.ids) | edges.c.nach.in_(event.ids)
    await db.execute(edges.delete().where(edges.c.pair == envelope.pair, touching))
    others = _update(envelope).where(passages.c.turn.in_(event.turns))
    await db.execute(others.values(themen=[], topic_keys=[]))


@store.on(PassagesRelabelled)
async def relabel(event: PassagesRelabelled, envelope: Envelope, db: Db) -> None:
    told = _update(envelope).where(passages.c.turn == event.turn, passages.c.beobachter == "user")
    felt = sa.literal({"emotion": event.emotion}, JSONB)
    await db.execute(told.values(labels=passages.c.labels.concat(felt)))


@store.on(TagsMerged)
async def merge_tags(event: TagsMerged, envelope: Envelope, db: Db) -> None:
    tagged = _update(envelope).where(passages.c.entitaeten.contains([event.retired]))
    merged = sa.func.array_replace(passages.c.entitaeten, event.retired, event.survivor)
    await db.execute(tagged.values(entitaeten=merged))


@store.on(MemoriesRetimed)
async def follow_entry(event: MemoriesRetimed, envelope: Envelope, db: Db) -> None:
    hanging = _update(envelope).where(passages.c.entry_id == event.entry_id)
    zeit = event.zeit.model_dump(mode="json")
    await db.execute(hanging.values(zeit=zeit, zeit_start=event.zeit.start))


@store.on(PassagesSetBack)
async def set_back(event: PassagesSetBack, envelope: Envelope, db: Db) -> None:
    at, c = envelope.at, passages.c
    told = _update(envelope).where(c.gesagt > at, c.gesagt <= event.was)
    await db.execute(told.values(gesagt=at, verfaellt=c.verfaellt - (c.gesagt - at)))
    strengthened = _update(envelope).where(c.verstaerkt_am > at, c.verstaerkt_am <= event.was)
    await db.execute(strengthened.values(verstaerkt_am=at))


@store.on(PlansAdvanced)
async def advance_plans(event: PlansAdvanced, envelope: Envelope, db: Db) -> None:
    plans = _update(envelope).where(passages.c.id.in_(event.ids))
    await db.execute(plans.values(plan_stand=event.stand))


@store.on(ValuesOutdated)
async def outdate_values(event: ValuesOutdated, envelope: Envelope, db: Db) -> None:
    told = sa.select(*passages.c["id", "turn", "inhalt", "ueberholt"]).where(
        passages.c.pair == envelope.pair, passages.c.turn.in_({v.turn for v in event.values})
    )
    for row in (await db.execute(told)).all():
        values = (value for value in event.values if value.turn == row.turn)
        words = outdated_words(row.inhalt, row.ueberholt or (), values) or None
        if words != row.ueberholt:
            await db.execute(_update(envelope).filter_by(id=row.id).values(ueberholt=words))


@store.on(GedaechtnisClosed)
async def reread_old_turn(event: GedaechtnisClosed, envelope: Envelope, db: Db) -> None:
    if not event.keeps_all:
        await lengthen_backlog(TurnLeftUnread(), envelope, db)


@store.on(TurnLeftUnread)
async def lengthen_backlog(_: TurnLeftUnread, envelope: Envelope, db: Db) -> None:
    row = insert(backlog).values(pair=envelope.pair, turn=envelope.turn)
    await db.execute(row.on_conflict_do_nothing())


@store.on(BacklogRead)
async def shorten_backlog(event: BacklogRead, envelope: Envelope, db: Db) -> None:
    await db.execute(
        backlog.delete().where(backlog.c.pair == envelope.pair, backlog.c.turn.in_(event.turns))
    )


def _update(envelope: Envelope) -> sa.Update:
    return passages.update().where(passages.c.pair == envelope.pair)
