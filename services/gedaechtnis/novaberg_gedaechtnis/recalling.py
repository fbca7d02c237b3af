"""What comes to her mind in a turn, unasked. Reading changes nothing."""

import asyncio
from datetime import timedelta

from novaberg_contracts.emotions import group_of
from novaberg_contracts.gedaechtnis import (
    FollowUp,
    Memory,
    ReadPassages,
    Recall,
    Recalled,
)
from novaberg_gedaechtnis.domain import plans
from novaberg_gedaechtnis.domain.association import (
    SHELL_FACTORS,
    Reached,
    best_reached,
    memory_of,
    with_anchored,
)
from novaberg_gedaechtnis.domain.passages import cut
from novaberg_gedaechtnis.domain.salience import curve
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.domain.state import State
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.domain.worries import is_personal
from novaberg_gedaechtnis.store import entries, nodes, told
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import View
from novaberg_models.encoder import encode

MemoryView = View[State, Tuning]


async def recall(query: Recall, state: State, view: MemoryView) -> list[Memory]:
    if not state.has_entries:
        return []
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
    worry = await _open_worry(view) if query.wiedersehen else None
    return [worry, *(m for m in memories if m.id != worry.id)] if worry else memories


async def follow_up(query: Recall, view: MemoryView) -> FollowUp | None:
    announced = await told.announced_for(view.db, view.pair, *plans.window(view.at))
    announced += plans.just_told(cut(query.text, query.segments, view.at, query.zone), view.at)
    return plans.due(announced, query.text, view.at)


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


async def read_passages(query: ReadPassages, view: MemoryView) -> Recalled:
    found = await entries.with_ids(view.db, view.pair, query.ids)
    return Recalled(memories=tuple(memory_of(e.episode, curve(e.salienz_eingang)) for e in found))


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
    for entry in await entries.said_between(view.db, view.pair, "user", period, 20):
        group = group_of(entry.episode.labels.emotion)
        matters = entry.salienz_eingang >= view.tuning.salienz_mid and is_personal(entry.episode)
        if group != "neutral" and matters:
            return _short_term(entry, view, grund="offen") if group == "negativ" else None
    return None


def _short_term(entry: Entry, view: MemoryView, **found: object) -> Memory:
    return memory_of(entry.episode, curve(entry.salience(view.tuning)), **found)
