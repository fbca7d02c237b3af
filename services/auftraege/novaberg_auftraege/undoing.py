"""Lists what turns wrote to the items, and takes it back."""

from collections.abc import Collection

from novaberg_auftraege.classifying import Ctx
from novaberg_auftraege.domain.state import Desk
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.domain.writes import Change, changes_of, revisions_in
from novaberg_auftraege.store.histories import around_turns
from novaberg_auftraege.store.shelf import Shelf
from novaberg_auftraege.writing import write_items
from novaberg_contracts import Event
from novaberg_contracts.gedaechtnis import Outdated
from novaberg_contracts.writes import ItemsUndone, ListItemWrites, UndoOrdered, Writes, abridged
from novaberg_mesh import Db, View


async def list_writes(query: ListItemWrites, view: View[Desk, Tuning]) -> Writes:
    changes = await _changes(view.db, view.pair, query.turns)
    return Writes(writes=abridged(change.write for change in changes))


async def undo(order: UndoOrdered, ctx: Ctx) -> list[Event]:
    undone, left = [], []
    for change in await _changes(ctx.db, ctx.pair, [order.turn]):
        write = change.write
        if not order.covers(write.id):
            continue
        if write.zustand != "gilt":
            left.append(write)
        elif await _is_name_taken(change, Shelf(ctx.db, ctx.pair)):
            left.append(changed(write, zustand="ueberholt"))
        else:
            undone.append(change)
    revisions = [revision for change in undone for revision in change.revisions]
    if revisions and not await write_items([revision.restored for revision in revisions], ctx):
        return [ItemsUndone(failed=True)]
    told = (lines for r in revisions if (lines := " ".join((*r.added, *r.removed))))
    return [
        ItemsUndone(
            undone=abridged(change.write for change in undone),
            left=abridged(left),
            outdated=tuple(
                Outdated(turn=order.turn, wert=wert, zurueckgenommen=True) for wert in told
            ),
        )
    ]


async def _changes(db: Db, pair: str, turns: Collection[int]) -> list[Change]:
    histories = (await around_turns(db, pair, turns)).values()
    return changes_of(r for history in histories for r in revisions_in(history, turns))


async def _is_name_taken(change: Change, shelf: Shelf) -> bool:
    """A note must not come back, or get its old name back, beside a newer one of that name."""
    now, then = change.revisions[0].current, change.revisions[0].restored
    if then.agent != "notizen" or then.zustand != "aktiv":
        return False
    if (now.name, now.zustand) == (then.name, then.zustand):
        return False
    return any(other.id != then.id for other in await shelf.named(then.name))
