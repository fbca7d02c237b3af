"""The Sachlage conducts each turn: it derives, has orders run, briefs the responder, and closes."""

from novaberg_contracts import Event
from novaberg_contracts.auftraege import OrdersFinished, OrdersIssued
from novaberg_contracts.ei_calc import Assessed
from novaberg_contracts.fakten import (
    FactOrderResult,
    FactsLearntInPassing,
    FactsOrdered,
    FactsWrittenOnRequest,
)
from novaberg_contracts.forgetting import (
    EntriesForgotten,
    FactsForgotten,
    ItemsForgotten,
    TranscriptCleaned,
)
from novaberg_contracts.forgetting_preview import PreviewForgetting
from novaberg_contracts.gateway import Replied, TurnAdmitted
from novaberg_contracts.gedaechtnis import MemoriesForgotten
from novaberg_contracts.imports import ContactsEntered, TextsCut, TextsOrdered
from novaberg_contracts.sachlage import Derived
from novaberg_contracts.timeline import (
    EventsEntered,
    EventsNoticed,
    EventsOrdered,
    ImportFinished,
    ImportOrdered,
)
from novaberg_contracts.writes import EntriesUndone, FactsUndone, ItemsUndone, UndoOrdered
from novaberg_mesh import Joined, Service
from novaberg_sachlage import undoing
from novaberg_sachlage.deriving import derive
from novaberg_sachlage.domain import closing
from novaberg_sachlage.domain.beginning import begin
from novaberg_sachlage.domain.expiry import expire, waiting
from novaberg_sachlage.domain.forgetting import aftermath
from novaberg_sachlage.domain.forgetting.erasing import PropertyEraser
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.situation import PropertiesChanged, Sachlage
from novaberg_sachlage.domain.state import change, evolve, if_any
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing import reports
from novaberg_sachlage.domain.writing.orders import next_order
from novaberg_sachlage.domain.writing.properties import to_store
from novaberg_sachlage.engines.port import warm_up
from novaberg_sachlage.forgetting.previews import preview
from novaberg_sachlage.preparation import property_changes, situate, understand
from novaberg_sachlage.sources import Ctx
from novaberg_sachlage.store.properties import store

service = Service(
    "sachlage",
    state=Sachlage,
    evolve=evolve,
    tuning=Tuning,
    store=store,
    eraser=PropertyEraser,
    warm_up=warm_up,
    retired=(Derived,),
)


@service.join(TurnAdmitted, Assessed, within=5, model_calls=1)
async def prepare(joined: Joined, ctx: Ctx) -> list[Event]:
    eingang = joined.get(TurnAdmitted)
    if eingang is None:
        ctx.loud("the turn's input did not come in time")
        return []
    return await _prepare(eingang, joined.get(Assessed), ctx)


@service.late(TurnAdmitted)
async def prepare_late(eingang: TurnAdmitted, ctx: Ctx) -> list[Event]:
    """The user still waits, so a reply without her mood is better than none."""
    return await _prepare(eingang, None, ctx)


async def _prepare(eingang: TurnAdmitted, assessed: Assessed | None, ctx: Ctx) -> list[Event]:
    if ctx.state.closing.turn >= ctx.turn:
        ctx.loud("the turn was not derived before its reply")
        return []
    lage = expire(ctx.state, ctx.at, ctx.tuning)
    if lapsed := waiting(ctx.state) - waiting(lage):
        ctx.note("candidates lapsed with their case", count=lapsed)
    derivation, failed = await derive(ctx, eingang, lage)
    turn = begin(lage, eingang, derivation, assessed, ctx.turn, ctx.at, ctx.tuning)
    return await _advance(ctx, *await understand(ctx, turn.without(*failed)))


@service.join(
    TranscriptCleaned,
    FactsForgotten,
    EntriesForgotten,
    ItemsForgotten,
    MemoriesForgotten,
    within=15,
)
async def after_forgetting(joined: Joined, ctx: Ctx) -> list[Event]:
    turn = _paused(ctx)
    if turn is None or turn.agenda.vergessen is None:
        return []
    facts, entries = joined.get(FactsForgotten), joined.get(EntriesForgotten)
    undone = (
        name for name, each in (("fakten", facts), ("timeline", entries)) if each and each.failed
    )
    return await _advance(ctx, aftermath.applied(turn, (*joined.failed, *undone)))


@service.join(ItemsUndone, EntriesUndone, FactsUndone, within=15)
async def after_undoing(joined: Joined, ctx: Ctx) -> list[Event]:
    turn = _paused(ctx)
    if turn is None:
        return []
    changes = await undoing.property_changes(ctx, joined.get(FactsUndone))
    return [*await _advance(ctx, undoing.take_reports(turn, joined)), *changes]


@service.join(OrdersFinished, within=30, model_calls=1)
async def after_orders(joined: Joined, ctx: Ctx) -> list[Event]:
    turn = _paused(ctx)
    if turn is None:
        return []
    return await _advance(ctx, reports.orders_finished(turn, joined.get(OrdersFinished)))


@service.join(TextsCut, ContactsEntered, within=30)
async def after_texts(joined: Joined, ctx: Ctx) -> list[Event]:
    turn, entered = _paused(ctx), joined.get(ContactsEntered)
    if turn is None:
        return []
    failed = (*joined.failed, *(["fakten"] if entered and entered.failed else ()))
    return await _advance(ctx, turn.with_agenda(texte_erledigt=True).without(*failed))


@service.join(ImportFinished, within=30)
async def after_import(joined: Joined, ctx: Ctx) -> list[Event]:
    turn = _paused(ctx)
    if turn is None:
        return []
    return await _advance(ctx, reports.import_finished(turn, joined.get(ImportFinished)))


@service.join(EventsEntered, within=5)
async def after_events(joined: Joined, ctx: Ctx) -> list[Event]:
    turn = _paused(ctx)
    if turn is None:
        return []
    return await _advance(ctx, reports.events_entered(turn, joined.get(EventsEntered)))


@service.join(FactsWrittenOnRequest, within=10)
async def after_facts(joined: Joined, ctx: Ctx) -> list[Event]:
    turn, result = _paused(ctx), joined.get(FactsWrittenOnRequest)
    if turn is None:
        return await take_late_report(result, ctx) if result else []
    turn = reports.facts_written(turn, result)
    changes = await property_changes(ctx, result)
    return [*await _advance(ctx, turn), *changes]


@service.on(Replied)
async def order_passively(replied: Replied, ctx: Ctx) -> list[Event]:
    lage = closing.replied(ctx.state, replied, ctx.turn)
    events, facts = closing.event_order(lage), closing.fact_order(lage)
    if facts == FactsOrdered(anlass="passiv"):
        return await _close(ctx, lage, None)
    ctx.expect(after_passive_events if events else close)
    return [events or facts, *if_any(change(ctx.state, lage))]


@service.join(EventsNoticed, within=10)
async def after_passive_events(joined: Joined, ctx: Ctx) -> list[Event]:
    before = ctx.state.closing
    outcomes = reports.event_outcomes(joined.get(EventsNoticed), before.kandidaten)
    lage = closing.with_closing(
        ctx.state,
        entries=(*before.entries, *reports.entries_of(outcomes)),
        failed=(*before.failed, *joined.failed),
    )
    ctx.expect(close)
    return [closing.fact_order(ctx.state, outcomes), *if_any(change(ctx.state, lage))]


@service.join(FactsLearntInPassing, within=10)
async def close(joined: Joined, ctx: Ctx) -> list[Event]:
    lage = closing.with_closing(ctx.state, failed=(*ctx.state.closing.failed, *joined.failed))
    return await _close(ctx, lage, joined.get(FactsLearntInPassing))


async def _close(ctx: Ctx, lage: Sachlage, learnt: FactsLearntInPassing | None) -> list[Event]:
    if learnt:
        lage = reports.take_facts(lage, learnt, lage.closing.kandidaten)
    changes = await property_changes(ctx, learnt)
    facts = [outcome.fact for outcome in learnt.ergebnisse if outcome.fact] if learnt else []
    if stored := to_store(lage, facts, ctx.new_id):
        changes.append(PropertiesChanged(stored=stored))
    lage, closed = closing.close(lage, learnt.bindungen if learnt else ())
    return [closed, *if_any(change(closing.done(ctx.state, ctx.turn), lage)), *changes]


async def take_late_report(result: FactOrderResult, ctx: Ctx) -> list[Event]:
    """A merge counts whenever it is reported. The next close passes it on."""
    if not result.merge:
        return []
    lage = reports.take_notices(ctx.state, result)
    return [change(ctx.state, lage), *await property_changes(ctx, result)]


service.late(FactsWrittenOnRequest)(take_late_report)
service.late(FactsLearntInPassing)(take_late_report)
service.answer(PreviewForgetting)(preview)


def _paused(ctx: Ctx) -> Turn | None:
    """The turn that waits for an order's report, unless the gateway has replied meanwhile."""
    agenda = ctx.state.agenda
    return Turn(ctx.turn, ctx.at, ctx.state, agenda, ctx.tuning) if agenda else None


async def _advance(ctx: Ctx, turn: Turn, resolution: Resolution | None = None) -> list[Event]:
    if forgotten := turn.agenda.vergessen:
        ctx.expect(after_forgetting)
        dropped = turn.agenda.eigenschaften
        changes = [PropertiesChanged(dropped=dropped)] if dropped else []
        return [forgotten, *changes, change(ctx.state, turn.with_lage(agenda=turn.agenda).lage)]
    order = turn.agenda.ruecknahme or next_order(turn.agenda)
    if order is None:
        return await situate(ctx, turn, resolution)
    joins = {
        UndoOrdered: after_undoing,
        OrdersIssued: after_orders,
        TextsOrdered: after_texts,
        ImportOrdered: after_import,
        EventsOrdered: after_events,
    }
    ctx.expect(joins.get(type(order), after_facts))
    return [order, change(ctx.state, turn.with_lage(agenda=turn.agenda).lage)]
