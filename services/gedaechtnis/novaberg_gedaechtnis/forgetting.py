"""Takes what was forgotten out of the passages."""

from novaberg_contracts import Event
from novaberg_contracts.forgetting import Forgotten, LocatePassages, Part, Places
from novaberg_contracts.gedaechtnis import (
    BacklogRead,
    MemoriesForgotten,
    Outdated,
    PlansAdvanced,
    ValuesOutdated,
)
from novaberg_gedaechtnis.domain.forgetting import is_touched, remains
from novaberg_gedaechtnis.domain.passages import outdated_words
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
    ids = tuple(entry.episode.id for entry in gone)
    return [*events, MemoriesForgotten(ids=ids, turns=forgotten.turns)]
