"""Writes entries, and reads them back before they count."""

from collections.abc import Sequence

from novaberg_contracts import Event
from novaberg_contracts.timeline import EntryWritten
from novaberg_mesh import Context, Nothing
from novaberg_timeline.domain.reminders import Scheduled, carried_due
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.domain.versions import Write
from novaberg_timeline.store.calendar import Calendar

TimelineContext = Context[Nothing, Tuning]


async def write_entries(writes: Sequence[Write], ctx: TimelineContext) -> bool:
    """All of them or none. False if the tables did not show them afterwards."""
    revising = [write.entry.id for write in writes if write.entry.version > 1]
    before = await Calendar(ctx.db, ctx.pair).scheduled(revising) if revising else {}
    events = [written(write, before.get(write.entry.id), ctx) for write in writes]
    return await write_events(events, writes, ctx)


def written(write: Write, before: Scheduled | None, ctx: TimelineContext) -> EntryWritten:
    return EntryWritten(
        aenderung=write.aenderung,
        entry=write.entry,
        faellig=carried_due(write.entry, before, ctx.at, ctx.tuning),
    )


async def write_events(
    events: Sequence[Event], writes: Sequence[Write], ctx: TimelineContext
) -> bool:
    intended = {write.entry.id: write.entry for write in writes}

    async def stored_as_intended() -> bool:
        stored = await Calendar(ctx.db, ctx.pair).by_ids(intended)
        return {entry.id: entry for entry in stored} == intended

    return await ctx.write(events, stored_as_intended)
