"""Shows what a request to forget may concern in the calendar, and takes out what it covers."""

import asyncio

from novaberg_contracts import Event
from novaberg_contracts.forgetting import EntriesForgotten, Forgotten, KeptThings, Sieve
from novaberg_german.forgetting.things import is_caught
from novaberg_timeline.domain.forgetting import kept, without
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def sift(sieve: Sieve, calendar: Calendar) -> KeptThings:
    histories = await calendar.histories()
    things = (kept(entry, history) for entry, history in histories)
    caught = await asyncio.to_thread(tuple, (t for t in things if is_caught(t, sieve)))
    return KeptThings(things=caught)


async def forget(forgotten: Forgotten, ctx: TimelineContext) -> list[Event]:
    calendar, removals = Calendar(ctx.db, ctx.pair), {r.id: r for r in forgotten.entries}
    writes = [
        without(entry, await calendar.history(entry.id), removals[entry.id], forgotten.turns)
        for entry in await calendar.by_ids(removals)
    ]
    if writes and not await write_entries(writes, ctx):
        return [EntriesForgotten(failed=True)]
    return [EntriesForgotten(versions={write.entry.id: write.entry.version for write in writes})]
