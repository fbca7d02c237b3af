"""Removes from the calendar what the user asked to have forgotten."""

from collections.abc import Collection

from novaberg_contracts.fakten import FactsWritten
from novaberg_timeline.domain.forgetting import forget
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def forget_turns(turns: Collection[int], ctx: TimelineContext) -> None:
    if not turns:
        return
    calendar = Calendar(ctx.db, ctx.pair)
    for entry in await calendar.by_ids(await calendar.written_in(turns)):
        await write_entries([forget(entry, await calendar.history(entry.id), turns)], ctx)


async def forget_events(written: FactsWritten, ctx: TimelineContext) -> None:
    """An event goes with the fact that it timed. The user's own appointment stays."""
    results = (result for result in written.ergebnisse if result.modus == "vergessen")
    ids = {fact.entry_id for result in results for fact in result.geschlossen if fact.entry_id}
    calendar = Calendar(ctx.db, ctx.pair)
    for entry in await calendar.by_ids(ids) if ids else ():
        if entry.typ == "ereignis":
            history = await calendar.history(entry.id)
            await write_entries([forget(entry, history, [v.turn for v in history])], ctx)
