"""Finds the memories of a turn. Reading changes nothing."""

import asyncio
from datetime import timedelta

from novaberg_contracts.emotions import group_of
from novaberg_contracts.gedaechtnis import ListMemories, Memory, Recall
from novaberg_gedaechtnis.domain.ranking import (
    SHELL_FACTORS,
    Reached,
    best_reached,
    memory_of,
    period_of,
    with_anchored,
)
from novaberg_gedaechtnis.domain.salience import curve
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.domain.state import State
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.store import entries, nodes
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import View
from novaberg_models.encoder import encode

MemoryView = View[State, Tuning]


async def recall(query: Recall, state: State, view: MemoryView) -> list[Memory]:
    if not state.has_entries:
        return []
    if query.zeitausdruck and (period := period_of(query.zeitausdruck, view.at, query.zone)):
        said = await entries.said_between(
            view.db, view.pair, "user", period, view.tuning.period_limit, strongest=True
        )
        return [_short_term(entry, view, grund="zeitraum") for entry in said]
    found = []
    if query.text.strip():
        (vector,) = await asyncio.to_thread(encode, [query.text])
        found = await by_meaning(vector, query.nova_emotion, state, view)
    tagged = []
    if query.entities and state.nodes:
        # Each exchange leaves a memory of either side.
        limit = 2 * (view.tuning.entity_limit + len(found))
        tagged = await nodes.tagged(view.db, view.pair, view.at, query.entities, limit)
    memories = with_anchored(found, tagged, view.at, view.tuning.entity_limit)
    first = await _asked_for(query.gesucht, state, view) if query.gesucht else []
    if query.wiedersehen and not first and (worry := await _open_worry(view)):
        first = [worry]
    ids = {memory.id for memory in first}
    return [*first, *(memory for memory in memories if memory.id not in ids)]


async def _asked_for(topic: str, state: State, view: MemoryView) -> list[Memory]:
    """The user's own words that lie nearest to the topic, whatever their weight or her mood."""
    db, pair, at, tuning = view.db, view.pair, view.at, view.tuning
    (vector,) = await asyncio.to_thread(encode, [topic])
    exact = state.nodes <= tuning.exact_search_up_to
    lasting = await nodes.nearest(db, pair, vector, tuning.kzg_limit, exact=exact, active_at=at)
    recent = await entries.nearest(db, pair, at, vector, tuning.kzg_limit)
    found = [
        *(memory_of(n.episode, n.gewicht_decay(at), naehe=round(n.cosine, 4)) for n in lasting),
        *(_short_term(entry, view, naehe=round(cosine, 4)) for entry, cosine in recent),
    ]
    # An earlier question about the topic lies nearest of all, and answers nothing.
    told = [m for m in found if m.beobachter == "user" and not m.inhalt.endswith("?")]
    near = sorted((m for m in told if m.naehe >= tuning.asked_cosine), key=lambda m: -m.naehe)
    return [m.model_copy(update={"grund": "gefragt"}) for m in near[: tuning.asked_limit]]


async def by_meaning(
    vector: Vector, nova_emotion: str, state: State, view: MemoryView
) -> list[Memory]:
    tuning = view.tuning
    reached, near = await asyncio.gather(
        _spread(vector, state, view),
        entries.nearest(view.db, view.pair, view.at, vector, tuning.kzg_limit),
    )
    return best_reached(reached, nova_emotion, view.at, tuning.lzg_limit) + [
        _short_term(entry, view, grund="kurzzeit", naehe=round(cosine, 4))
        for entry, cosine in near
        if cosine >= tuning.kzg_cosine
    ]


async def list_memories(page: ListMemories, view: MemoryView) -> list[Memory]:
    end = page.offset + page.limit
    memories = [
        *(
            memory_of(node.episode, node.gewicht_decay(view.at))
            for node in await nodes.newest(view.db, view.pair, view.at, end)
        ),
        *(
            _short_term(entry, view, grund="kurzzeit")
            for entry in await entries.living(view.db, view.pair, view.at, end)
        ),
    ]
    return sorted(memories, key=lambda memory: (-memory.turn, memory.id))[page.offset : end]


async def _spread(vector: Vector, state: State, view: MemoryView) -> list[Reached]:
    """The anchors nearest to the vector, and what their heaviest edges lead to, shell by shell."""
    if not state.nodes:
        return []
    tuning = view.tuning
    exact = state.nodes <= tuning.exact_search_up_to
    anchors = await nodes.nearest(
        view.db, view.pair, vector, tuning.anchors, exact=exact, active_at=view.at
    )
    reached = {
        node.episode.id: Reached(node) for node in anchors if node.cosine >= tuning.anchor_cosine
    }
    for shell in range(min(tuning.spread_depth, len(SHELL_FACTORS) - 1)):
        steps = {
            key: (key, *each.pfad)[-1] for key, each in reached.items() if len(each.pfad) == shell
        }
        if not steps:
            break
        for start, node in await nodes.follow(
            view.db, view.pair, view.at, steps, 2 if shell else 3
        ):
            reached.setdefault(node.episode.id, Reached(node, (*reached[start].pfad, start)))
    return list(reached.values())


async def _open_worry(view: MemoryView) -> Memory | None:
    """The user's latest feeling that mattered, if it was a bad one."""
    period = (view.at - timedelta(days=view.tuning.worry_days), view.at)
    for entry in await entries.said_between(
        view.db, view.pair, "user", period, 20, strongest=False
    ):
        group = group_of(entry.episode.labels.emotion)
        if group != "neutral" and entry.salienz_eingang >= view.tuning.salienz_mid:
            return _short_term(entry, view, grund="offen") if group == "negativ" else None
    return None


def _short_term(entry: Entry, view: MemoryView, **found: object) -> Memory:
    return memory_of(entry.episode, curve(entry.salience(view.tuning)), **found)
