"""The order procedure, and the reads of notes, directives and descriptions."""

from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.store.shelf import Shelf
from novaberg_auftraege.store.tables import store
from novaberg_contracts.auftraege import Desk, FindNotes, ListNotes, Notes, ReadStanding, Standing
from novaberg_mesh import Service, View

service = Service("auftraege", state=Desk, tuning=Tuning, store=store)


@service.answer(ReadStanding)
async def read_standing(_: ReadStanding, view: View[Desk, Tuning]) -> Standing:
    active = await Shelf(view.db, view.pair).standing()
    return Standing(
        direktiven=tuple(item.anweisung for item in active if item.agent == "direktiven"),
        charakter=tuple(item.anweisung for item in active if item.agent == "charakter"),
    )


@service.answer(FindNotes)
async def find_notes(query: FindNotes, view: View[Desk, Tuning]) -> Notes:
    shelf = Shelf(view.db, view.pair)
    found = await shelf.named(query.text) or await shelf.containing(query.text)
    return Notes(notes=tuple(i.note for i in found[: query.limit]), more=len(found) > query.limit)


@service.answer(ListNotes)
async def list_notes(query: ListNotes, view: View[Desk, Tuning]) -> Notes:
    found = await Shelf(view.db, view.pair).page(query.offset, query.limit + 1)
    return Notes(notes=tuple(i.note for i in found[: query.limit]), more=len(found) > query.limit)
