"""The order procedure, and the reads of notes, directives and descriptions."""

from novaberg_auftraege import asking_calendar, forgetting, undoing
from novaberg_auftraege.classifying import Ctx
from novaberg_auftraege.domain.calendar import kalender
from novaberg_auftraege.domain.desk import evolve, finish
from novaberg_auftraege.domain.erasing import ItemEraser
from novaberg_auftraege.domain.state import Desk, DeskChanged
from novaberg_auftraege.domain.steps import awaits_calendar, changed
from novaberg_auftraege.domain.tuning import Tuning
from novaberg_auftraege.domain.wording import speaking
from novaberg_auftraege.procedure import Procedure
from novaberg_auftraege.store.shelf import Shelf
from novaberg_auftraege.store.tables import store
from novaberg_contracts import Event
from novaberg_contracts.auftraege import (
    FindNotes,
    ListNotes,
    Notes,
    OrdersFinished,
    OrdersIssued,
    ReadStanding,
    Standing,
)
from novaberg_contracts.forgetting import Forgotten, SiftItems
from novaberg_contracts.timeline import CalendarOrdered, CalendarWritten
from novaberg_contracts.writes import ListItemWrites, UndoOrdered
from novaberg_mesh import Joined, Service, Unsafe, View

service = Service(
    "auftraege", state=Desk, evolve=evolve, tuning=Tuning, store=store, eraser=ItemEraser
)


@service.on(OrdersIssued)
async def take_orders(issued: OrdersIssued, ctx: Ctx) -> list[Event]:
    procedure = Procedure(issued, ctx, ctx.state)
    with speaking(issued.sprache):
        steps = await procedure.run()
        formulare = tuple(kalender(step.order) for step in steps if awaits_calendar(step))
        if not formulare:
            return finish(procedure.desk, steps, ctx.at, ctx.turn)
    ctx.expect(after_calendar)
    desk = changed(procedure.desk, laufend=tuple(steps), zone=issued.zone, sprache=issued.sprache)
    return [DeskChanged(desk=desk), CalendarOrdered(zone=issued.zone, formulare=formulare)]


@service.make_up(OrdersIssued)
async def make_up(issued: OrdersIssued, ctx: Ctx, overtaken: bool) -> list[Event]:
    """Only what is done at once, as there is no reply to carry a question or a refusal."""
    if overtaken or issued.antwort:
        raise Unsafe
    procedure = Procedure(issued, ctx, ctx.state)
    steps = await procedure.run()
    if not (steps and all(step.outcome and step.outcome.geaendert for step in steps)):
        raise Unsafe
    events = finish(procedure.desk, steps, ctx.at, ctx.turn)
    return [event for event in events if not isinstance(event, OrdersFinished)]


service.on(Forgotten)(forgetting.forget)
service.late(Forgotten)(forgetting.forget)
service.regardless(Forgotten, forgetting.forget)
service.answer(SiftItems)(forgetting.sift)
service.on(UndoOrdered)(undoing.undo)
service.answer(ListItemWrites)(undoing.list_writes)


@service.join(CalendarWritten, within=20)
async def after_calendar(joined: Joined, ctx: Ctx) -> list[Event]:
    written = joined.get(CalendarWritten)
    if written is None:
        ctx.loud("the calendar did not report on an order in time")
    ergebnisse = written.ergebnisse if written else ()
    results = iter(ergebnisse)
    entries = [entry for result in ergebnisse for entry in result.entries]
    with speaking(ctx.state.sprache):
        steps = [
            await asking_calendar.take_result(step.order, next(results, None), ctx)
            if awaits_calendar(step)
            else step
            for step in ctx.state.laufend
        ]
        return finish(ctx.state, steps, ctx.at, ctx.turn, entries)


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
