"""At the end of a turn, entries follow their people and reminders move on."""

from datetime import datetime

from novaberg_contracts import Event
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_timeline.birthdays import unite
from novaberg_timeline.domain.people import affected_keys, relink
from novaberg_timeline.domain.reminders import ON_TIME, advance_reminder
from novaberg_timeline.domain.versions import Write, revised
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def link_people(closed: SachlageClosed, ctx: TimelineContext) -> list[Event]:
    keys = affected_keys(closed.bindungen, closed.merges)
    entries = await Calendar(ctx.db, ctx.pair).of_people(keys)
    linked = [e for entry in entries if (e := relink(entry, closed.bindungen, closed.merges))]
    linked = await unite(linked, ctx)
    # Following a merge makes a version, so that undoing the merge can go back to the one before.
    retired = {merge.retired for merge in closed.merges}
    merged = {e.id for e in entries if any(person.entity_id in retired for person in e.personen)}
    writes = [Write("geaendert", revised(e.entry)) for e in linked if e.entry.id in merged]
    is_written = bool(writes) and await write_entries(writes, ctx)
    return [event for event in linked if not (is_written and event.entry.id in merged)]


async def settle_reminders(
    closed: SachlageClosed, ctx: TimelineContext
) -> tuple[list[Event], datetime | None]:
    """Marks what was sent or has lapsed, and finds when the pair must be woken next."""
    calendar = Calendar(ctx.db, ctx.pair)
    earliest = await calendar.next_due()
    if earliest is None or earliest > ctx.at:
        return [], earliest
    sent = {reminder.entry.id: reminder.faellig for reminder in closed.erinnert}
    due = await calendar.due(ctx.at)
    steps = [advance_reminder(d, sent.get(d.entry.id), ctx.at, ctx.tuning) for d in due]
    events = [step for step in steps if step]
    ahead = [await calendar.next_due(after=ctx.at), *(event.faellig for event in events)]
    if len(events) < len(due):
        # A wake-up that sent nothing is tried again after a pause, not in a tight loop.
        ahead.append(ctx.at + ON_TIME if closed.art == "tick" and not sent else earliest)
    return list(events), min(filter(None, ahead), default=None)
