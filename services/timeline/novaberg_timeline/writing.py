"""Writes entries, and reads them back before they count."""

from collections.abc import Sequence

from novaberg_contracts.timeline import EntryWritten
from novaberg_mesh import Context, Nothing
from novaberg_timeline.domain.reminders import carried_due
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.domain.versions import Write
from novaberg_timeline.store.calendar import Calendar

TimelineContext = Context[Nothing, Tuning]


async def write_entries(writes: Sequence[Write], ctx: TimelineContext) -> bool:
    """All of them or none. False if the tables did not show them afterwards."""
    calendar = Calendar(ctx.db, ctx.pair)
    intended = {write.entry.id: write.entry for write in writes}
    revising = [write.entry.id for write in writes if write.entry.version > 1]
    before = await calendar.scheduled(revising) if revising else {}
    events = [
        EntryWritten(
            aenderung=write.aenderung,
            entry=write.entry,
            faellig=carried_due(write.entry, before.get(write.entry.id), ctx.at, ctx.tuning),
            vergessen=write.vergessen,
        )
        for write in writes
    ]

    async def stored_as_intended() -> bool:
        return {entry.id: entry for entry in await calendar.by_ids(intended)} == intended

    return await ctx.write(events, stored_as_intended)
