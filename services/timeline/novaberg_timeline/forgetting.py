"""Removes from the calendar what the user asked to have forgotten."""

from novaberg_contracts.fakten import FactsWritten
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import Entry
from novaberg_timeline.domain.forgetting import forget, forgotten_people
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def forget_turns(closed: SachlageClosed, ctx: TimelineContext) -> None:
    """Undo the forgotten turns. An event also goes if its turn is withheld: it would tell on it."""
    turns = {*closed.withheld, *closed.vergessen}
    if not turns:
        return
    calendar = Calendar(ctx.db, ctx.pair)
    for entry in await calendar.by_ids(await calendar.written_in(turns)):
        history = await calendar.history(entry.id)
        if entry.typ == "ereignis" and entry.turn in turns:
            await _forget_whole(entry, ctx)
        elif any(version.turn in closed.vergessen for version in history):
            await write_entries([forget(entry, history, closed.vergessen)], ctx)


async def forget_people(written: FactsWritten, ctx: TimelineContext) -> None:
    """Their events go. The user's own appointments with them stay."""
    for entry in await Calendar(ctx.db, ctx.pair).of_people(forgotten_people(written)):
        if entry.typ == "ereignis":
            await _forget_whole(entry, ctx)


async def _forget_whole(entry: Entry, ctx: TimelineContext) -> None:
    history = await Calendar(ctx.db, ctx.pair).history(entry.id)
    await write_entries([forget(entry, history, [version.turn for version in history])], ctx)
