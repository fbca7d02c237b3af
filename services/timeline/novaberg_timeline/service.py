"""The events that `timeline` consumes and the queries that it answers."""

from uuid import UUID

from novaberg_contracts import Event
from novaberg_contracts.clock import ClockSetBack
from novaberg_contracts.fakten import FactsWrittenOnRequest
from novaberg_contracts.forgetting import Forgotten, KeptThings, SiftEntries
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import (
    CalendarCheck,
    CalendarOrdered,
    CalendarWritten,
    CheckCalendarOrder,
    Entries,
    EventsEntered,
    EventsNoticed,
    EventsOrdered,
    Export,
    ExportEntries,
    FindEntries,
    ImportOrdered,
    ListAgenda,
    ListBirthdays,
    ListEntries,
    ListOccurrences,
    ReadTermine,
    ReadVersions,
    ReadWritten,
    Termine,
    TimelineClosed,
)
from novaberg_contracts.writes import ListEntryWrites, UndoOrdered
from novaberg_mesh import Nothing, Service, Unsafe, View
from novaberg_mesh.handling.handlers import Result
from novaberg_timeline import closing, exchange, forgetting, lookups, orders, undoing
from novaberg_timeline.domain.drafts import Order
from novaberg_timeline.domain.erasing import EntryEraser
from novaberg_timeline.domain.reminders import rearmed
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.events import enter_events
from novaberg_timeline.identities import with_identities
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.store.projection import store
from novaberg_timeline.writing import TimelineContext

TimelineView = View[Nothing, Tuning]
service: Service[Nothing, Tuning] = Service(
    "timeline", tuning=Tuning, store=store, eraser=EntryEraser, retired=(FactsWrittenOnRequest,)
)

_NOT_YET_WRITTEN = UUID(int=0)


@service.on(CalendarOrdered)
async def write_calendar(order: CalendarOrdered, ctx: TimelineContext) -> list[Event]:
    forms = [await with_identities(form, ctx) for form in order.formulare]
    results = [await orders.carry_out(form, order.zone, ctx) for form in forms]
    return [CalendarWritten(ergebnisse=tuple(results))]


@service.on(ImportOrdered)
async def import_entries(order: ImportOrdered, ctx: TimelineContext) -> list[Event]:
    return [await exchange.import_entries(order, ctx)]


@service.on(EventsOrdered)
async def note_events(order: EventsOrdered, ctx: TimelineContext) -> list[Event]:
    result = EventsNoticed if order.anlass == "passiv" else EventsEntered
    return [result(ergebnisse=await enter_events(order, ctx))]


service.on(Forgotten)(forgetting.forget)
service.late(Forgotten)(forgetting.forget)
service.regardless(Forgotten, forgetting.forget)
service.on(UndoOrdered)(undoing.undo)
service.answer(ListEntryWrites)(undoing.list_writes)


@service.answer(SiftEntries)
async def sift_entries(query: SiftEntries, view: TimelineView) -> KeptThings:
    return await forgetting.sift(query.sieve, Calendar(view.db, view.pair))


@service.on(SachlageClosed)
async def close_turn(closed: SachlageClosed, ctx: TimelineContext) -> list[Event]:
    linked = await closing.link_people(closed, ctx)
    advanced, next_due = await closing.settle_reminders(closed, ctx)
    return [*linked, *advanced, TimelineClosed(next_due=next_due)]


@service.late(SachlageClosed)
async def close_late(closed: SachlageClosed, ctx: TimelineContext) -> list[Event]:
    advanced, _ = await closing.settle_reminders(closed, ctx)
    return [*await closing.link_people(closed, ctx), *advanced]


@service.late(ClockSetBack)
@service.on(ClockSetBack)
async def follow_clock(event: ClockSetBack, ctx: TimelineContext) -> list[Event]:
    ahead = await Calendar(ctx.db, ctx.pair).not_over_at(event.since)
    return [moved for each in ahead if (moved := rearmed(each, event.since, ctx.tuning))]


service.regardless(SachlageClosed, close_late)


@service.make_up(CalendarOrdered)
async def make_up_order(order: CalendarOrdered, ctx: TimelineContext, overtaken: bool) -> Result:
    """New entries only: facts and passages may hang on another, and would not follow it."""
    if overtaken or any(form.action != "create" for form in order.formulare):
        raise Unsafe
    forms = [await with_identities(form, ctx) for form in order.formulare]
    for form in forms:
        if (await orders.carry_out(form, order.zone, ctx)).ausgang != "abgeschlossen":
            raise Unsafe
    return []


@service.make_up(EventsOrdered)
async def make_up_events(order: EventsOrdered, ctx: TimelineContext, overtaken: bool) -> Result:
    if overtaken or any(each.ausgang == "fehler" for each in await enter_events(order, ctx)):
        raise Unsafe
    return []


@service.make_up(ClockSetBack)
async def make_up_clock(event: ClockSetBack, ctx: TimelineContext, overtaken: bool) -> Result:
    if overtaken:
        raise Unsafe
    return await follow_clock(event, ctx)


@service.answer(CheckCalendarOrder)
async def check_order(query: CheckCalendarOrder, view: TimelineView) -> CalendarCheck:
    order = Order(query.form, view.at, query.zone, 0, _NOT_YET_WRITTEN, view.tuning)
    return (await orders.check_order(order, Calendar(view.db, view.pair))).check


@service.answer(ReadTermine)
async def read_termine(query: ReadTermine, view: TimelineView) -> Termine:
    return await lookups.read_termine(query, Calendar(view.db, view.pair), view.at, view.tuning)


@service.answer(FindEntries)
async def find_entries(query: FindEntries, view: TimelineView) -> Entries:
    return await lookups.find_entries(query, Calendar(view.db, view.pair), view.at, view.tuning)


@service.answer(ListEntries)
async def list_entries(query: ListEntries, view: TimelineView) -> Entries:
    page, more = await Calendar(view.db, view.pair).page(query.offset, query.limit)
    return Entries(entries=tuple(page), more=more)


@service.answer(ExportEntries)
async def export_entries(query: ExportEntries, view: TimelineView) -> Export:
    return await exchange.export_page(query.after, Calendar(view.db, view.pair), view.tuning)


@service.answer(ReadWritten)
async def read_written(query: ReadWritten, view: TimelineView) -> Entries:
    written = await Calendar(view.db, view.pair).versions_of_turn(query.turn)
    return Entries(entries=tuple(entry.model_copy(update={"details": None}) for entry in written))


@service.answer(ListAgenda)
async def list_agenda(query: ListAgenda, view: TimelineView) -> Entries:
    return await lookups.list_agenda(query, Calendar(view.db, view.pair), view.at)


@service.answer(ListOccurrences)
async def list_occurrences(query: ListOccurrences, view: TimelineView) -> Entries:
    return await lookups.list_occurrences(query, Calendar(view.db, view.pair))


@service.answer(ListBirthdays)
async def list_birthdays(query: ListBirthdays, view: TimelineView) -> Entries:
    return await lookups.list_birthdays(query, Calendar(view.db, view.pair), view.at)


@service.answer(ReadVersions)
async def read_versions(query: ReadVersions, view: TimelineView) -> Entries:
    history = await Calendar(view.db, view.pair).history(query.entry_id)
    return Entries(entries=tuple(version.entry for version in history))
