"""Entries from and for other calendar programs."""

from uuid import UUID

from novaberg_contracts.timeline import (
    EntriesImported,
    Export,
    Exported,
    ImportFinished,
    ImportOrdered,
)
from novaberg_timeline.domain.importing import import_writes
from novaberg_timeline.domain.reminders import alarm_minutes
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_events, written


async def import_entries(order: ImportOrdered, ctx: TimelineContext) -> ImportFinished:
    calendar = Calendar(ctx.db, ctx.pair)
    before = await calendar.scheduled([item.entry.id for item in order.kalender])
    known = {entry_id: stored.entry for entry_id, stored in before.items()}
    detached = await calendar.detached_from(*known) if known else []
    writes = list(import_writes(order.kalender, known, detached, ctx.turn))
    versions = tuple(written(write, before.get(write.entry.id), ctx) for write in writes)
    if writes and not await write_events([EntriesImported(versionen=versions)], writes, ctx):
        return ImportFinished(fehler=True)
    moved = (write.entry for write in writes if write.aenderung not in ("angelegt", "geaendert"))
    return ImportFinished(verschoben=tuple(e.model_copy(update={"details": None}) for e in moved))


async def export_page(after: UUID | None, calendar: Calendar, tuning: Tuning) -> Export:
    entries, more = await calendar.page_after(after)
    page = (Exported(entry=entry, wecker=alarm_minutes(entry, tuning)) for entry in entries)
    return Export(entries=tuple(page), more=more)
