"""Takes what was forgotten out of the passages."""

from collections.abc import Sequence
from uuid import UUID

from novaberg_contracts import Event
from novaberg_contracts.forgetting import Forgotten, LocatePassages, Part, Places
from novaberg_contracts.gedaechtnis import (
    BacklogRead,
    MemoriesForgotten,
    Outdated,
    PlansAdvanced,
    ValuesOutdated,
)
from novaberg_gedaechtnis.domain.forgetting import is_touched, name_keys_in, remains, without_names
from novaberg_gedaechtnis.domain.passages import outdated_words
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.recalling import MemoryView
from novaberg_gedaechtnis.remembering import MemoryContext, noted
from novaberg_gedaechtnis.store import entries, told


async def locate(query: LocatePassages, view: MemoryView) -> Places:
    found = (entry.episode for entry in await entries.with_ids(view.db, view.pair, query.ids))
    return Places(
        parts=tuple(
            Part(turn=e.turn, spans=((e.telling.start, e.telling.end),) if e.telling else ())
            for e in found
            if e.beobachter == "user"
        )
    )


async def forget(forgotten: Forgotten, ctx: MemoryContext) -> list[Event]:
    if not forgotten.reaches_back(ctx.turn):
        return [MemoriesForgotten(ids=())]
    spans = {part.turn: part.spans for part in forgotten.messages}
    gone = [
        entry
        for entry in await entries.of_turns(ctx.db, ctx.pair, {*spans, *forgotten.replies})
        if entry.episode.beobachter == "assistant"
        or (entry.episode.turn in spans and is_touched(entry.episode, spans[entry.episode.turn]))
    ]
    left = [
        (entry.episode.id, rest)
        for entry in gone
        for rest in remains(entry, spans.get(entry.episode.turn, ()), ctx.new_id)
    ]
    nameless = await _nameless(gone, [rest for _, rest in left], ctx)
    left += nameless
    events: list[Event] = [*await noted([rest for _, rest in left])] if left else []
    turns = {rest.episode.turn for _, rest in left}
    before = {p.episode.id: p for p in await told.of_turns(ctx.db, ctx.pair, turns)}
    # What is left is as outdated, and as far followed up, as it was.
    for passage, episode in ((before[old], rest.episode) for old, rest in left):
        values = outdated_words(episode.inhalt, passage.ueberholt, ())
        if values:
            outdated = tuple(Outdated(turn=episode.turn, wert=wert) for wert in values)
            events.append(ValuesOutdated(values=outdated))
        if passage.plan_stand:
            events.append(
                PlansAdvanced.model_validate({"ids": [episode.id], "stand": passage.plan_stand})
            )
    if await told.unread_turns(ctx.db, ctx.pair, 1):
        # The gateway may not have cleaned them yet, so they must not be read now.
        earlier = tuple(turn for turn in forgotten.turns if turn != ctx.turn)
        events.append(BacklogRead(turns=earlier, requests=ctx.state.requests))
    ids = (*(entry.episode.id for entry in gone), *(old for old, _ in nameless))
    return [*events, MemoriesForgotten(ids=ids, turns=forgotten.turns)]


async def _nameless(
    gone: Sequence[Entry], left: Sequence[Entry], ctx: MemoryContext
) -> list[tuple[UUID, Entry]]:
    """Replacements for the passages that go by a name which no other words give any more."""
    names = name_keys_in(entry.episode.inhalt for entry in gone)
    ids = {entry.episode.id for entry in gone}
    others = [e for e in await entries.found_by(ctx.db, ctx.pair, names) if e.episode.id not in ids]
    names -= name_keys_in(entry.episode.inhalt for entry in (*others, *left))
    return [(e.episode.id, rest) for e in others if (rest := without_names(e, names, ctx.new_id))]
