"""Writes what an exchange leaves behind, and applies the turn's changes to older memories."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from novaberg_contracts import Event
from novaberg_contracts.gedaechtnis import (
    EpisodeNoted,
    EpisodePromoted,
    EpisodesReinforced,
    MemoriesRetimed,
    PlansAdvanced,
    Reinforcement,
    TagsMerged,
    ValuesOutdated,
)
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_gedaechtnis.domain import edges, long_term, plans, short_term
from novaberg_gedaechtnis.domain.long_term import Node
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.domain.state import State
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.store import entries, nodes, told
from novaberg_gedaechtnis.store.vectors import Vector, packed, unpacked
from novaberg_mesh import Context
from novaberg_models.encoder import encode

MemoryContext = Context[State, Tuning]


async def changes_of(closed: SachlageClosed, ctx: MemoryContext) -> list[Event]:
    """What the turn changes in older passages."""
    events: list[Event] = [TagsMerged(**merge.model_dump()) for merge in closed.merges]
    if closed.entries:
        hanging = await entries.hanging_on(ctx.db, ctx.pair, [entry.id for entry in closed.entries])
        events += [
            MemoriesRetimed(entry_id=e.id, zeit=e.zeit) for e in closed.entries if e.id in hanging
        ]
    if closed.outdated:
        events.append(ValuesOutdated(values=closed.outdated))
    return events


async def remember(new: list[Entry], ctx: MemoryContext) -> tuple[list[Event], bool]:
    """The events that are still to be returned, and whether anything was promoted."""
    if not new:
        return [], False
    fresh = await noted(new)
    events: list[Event] = [*fresh]
    new = [entry for entry in new if entry.verfaellt > ctx.at]
    topics = short_term.topic_keys(thema for entry in new for thema in entry.episode.themen)
    known = await entries.sharing_a_topic(ctx.db, ctx.pair, ctx.at, topics) if topics else []
    stronger = short_term.reinforce(known, new, ctx.at, ctx.tuning)
    if stronger:
        events.append(EpisodesReinforced(entries=tuple(map(_reinforcement, stronger))))

    vectors = {event.episode.id: unpacked(event.embedding) for event in fresh}
    ripe = [e for e in (*stronger, *new) if e.salience(ctx.tuning) >= ctx.tuning.salienz_high]
    for entry in ripe:
        vector = vectors.get(entry.episode.id)
        if vector is None:
            vector = await entries.embedding_of(ctx.db, ctx.pair, entry.episode.id)
        # Written one by one, so that each promotion sees the nodes of those before it.
        promoted = await _promotion(entry, vector, ctx)
        if await ctx.write(
            [*events, promoted], partial(nodes.exists, ctx.db, ctx.pair, promoted.node_id)
        ):
            events = []
    return events, bool(ripe)


async def noted(new: Sequence[Entry]) -> list[EpisodeNoted]:
    vectors = await asyncio.to_thread(encode, [entry.episode.inhalt for entry in new])
    return [
        EpisodeNoted(
            episode=entry.episode,
            embedding=packed(vector),
            salienz_eingang=entry.salienz_eingang,
            verfaellt=entry.verfaellt,
        )
        for entry, vector in zip(new, vectors, strict=True)
    ]


async def advance_plans(
    new: Sequence[Entry], closed: SachlageClosed, ctx: MemoryContext
) -> list[PlansAdvanced]:
    fresh = [Passage(entry.episode) for entry in new if entry.episode.telling]
    if not (fresh or closed.follow_up):
        return []
    period = (ctx.at - plans.STILL_OF_INTEREST, ctx.at + timedelta(days=365))
    announced = await told.announced_for(ctx.db, ctx.pair, *period)
    made = [plans.followed_up(closed.follow_up, [*announced, *fresh])] if closed.follow_up else []
    return [*made, *plans.settled_by(fresh, announced)]


def _reinforcement(entry: Entry) -> Reinforcement:
    return Reinforcement(
        id=entry.episode.id, haeufigkeit=entry.haeufigkeit, verfaellt=entry.verfaellt
    )


async def _promotion(entry: Entry, vector: Vector, ctx: MemoryContext) -> EpisodePromoted:
    tuning, episode = ctx.tuning, entry.episode
    exact = ctx.state.nodes <= tuning.exact_search_up_to
    near = await nodes.nearest(ctx.db, ctx.pair, vector, tuning.candidates_per_layer, exact=exact)
    if same := next((node for node in near if long_term.is_same(episode, node, tuning)), None):
        node = replace(same, weight=long_term.strengthened(same, ctx.at))
        # Its faintest edges keep their old weights, or the event would grow with the memory.
        links = tuple(
            weighed
            for edge, roh in await nodes.edges_from(
                ctx.db, ctx.pair, node.episode.id, tuning.edges_per_node
            )
            for weighed in edges.both_ways(edge, node.gewicht_absolut, long_term.absolute(roh))
        )
    else:
        node = Node(episode, long_term.first_weight(entry.salience(tuning), ctx.at))
        near += await nodes.sharing_a_layer(
            ctx.db, ctx.pair, episode, vector, tuning.candidates_per_layer
        )
        links = edges.link(node, {other.episode.id: other for other in near}.values(), tuning)
    return EpisodePromoted(
        entry_id=episode.id, node_id=node.episode.id, weight=node.weight, edges=links
    )
