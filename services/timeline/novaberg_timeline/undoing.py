"""Lists what turns wrote to the calendar, and takes it back."""

from collections.abc import Collection

from novaberg_contracts import Event
from novaberg_contracts.gedaechtnis import Outdated
from novaberg_contracts.writes import EntriesUndone, ListEntryWrites, UndoOrdered, Writes, abridged
from novaberg_mesh import Nothing, View
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.domain.versions import Write
from novaberg_timeline.domain.writes import Change, called, changes_of, revisions_in
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def list_writes(query: ListEntryWrites, view: View[Nothing, Tuning]) -> Writes:
    changes = await _changes(Calendar(view.db, view.pair), query.turns)
    return Writes(writes=abridged(write for change in changes if (write := change.write)))


async def undo(order: UndoOrdered, ctx: TimelineContext) -> list[Event]:
    changes = await _changes(Calendar(ctx.db, ctx.pair), [order.turn])
    meant = [c for c in changes if (order.covers(c.write.id) if c.write else not order.only)]
    revisions = [r for change in meant if change.zustand == "gilt" for r in change.revisions]
    writes = [Write("geaendert" if r.before else "geloescht", r.restored) for r in revisions]
    if writes and not await write_entries(writes, ctx):
        return [EntriesUndone(failed=True)]
    listed = [write for change in meant if (write := change.write)]
    shown = [revision for revision in revisions if revision.is_shown]
    return [
        EntriesUndone(
            undone=abridged(write for write in listed if write.zustand == "gilt"),
            left=abridged(write for write in listed if write.zustand != "gilt"),
            outdated=tuple(
                Outdated(turn=order.turn, wert=called(r.after), zurueckgenommen=True)
                for r in shown
                if not r.after.uid
            ),
            entries=tuple(
                r.restored.model_copy(update={"details": None}) for r in shown if r.before
            ),
        )
    ]


async def _changes(calendar: Calendar, turns: Collection[int]) -> list[Change]:
    written = await calendar.around_turns(turns)
    return changes_of(r for entry, history in written for r in revisions_in(entry, history, turns))
