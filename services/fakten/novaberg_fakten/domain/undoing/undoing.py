"""Lists a turn's writes, and decides which of them an order takes back."""

from collections.abc import Iterator

from novaberg_contracts.writes import FactsUndone, UndoOrdered, Write, abridged
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.undoing import restoring
from novaberg_fakten.domain.undoing.revisions import Revisions, changes_in
from novaberg_fakten.domain.undoing.wording import write_of
from novaberg_fakten.domain.views.reader import Reader


def writes_in(revisions: Revisions, draft: Draft) -> Iterator[Write]:
    reader = Reader(draft.base, draft.now, draft.tuning)
    for change in changes_in(revisions):
        if write := write_of(change, restoring.zustand_of(change, draft), reader):
            yield write


def undo(draft: Draft, revisions: Revisions, order: UndoOrdered) -> FactsUndone:
    reader = Reader(draft.base, draft.now, draft.tuning)
    writes, undone, unlisted = [], [], []
    for change in changes_in(revisions):
        write = write_of(change, restoring.zustand_of(change, draft), reader)
        if write is None:
            unlisted.append(change)
        elif order.covers(write.id):
            writes.append(write)
            if write.zustand == "gilt":
                restoring.restore(draft, change)
                undone.append(change)
    new = {each.after.id for each in revisions.entities if each.before is None}
    for change in unlisted if not order.only else ():
        if not restoring.only_types(change) and restoring.zustand_of(change, draft) == "gilt":
            restoring.restore(draft, change)
    restoring.drop_bare_entities(
        draft, sorted(new & restoring.ends_of(undone) if order.only else new)
    )
    return FactsUndone(
        undone=abridged(write for write in writes if write.zustand == "gilt"),
        left=abridged(write for write in writes if write.zustand != "gilt"),
        outdated=tuple(o for change in undone for o in restoring.outdated_by(draft, change)),
        parted=tuple(change.merge for change in undone if change.merge),
    )
