"""What `fakten` consumes and answers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import uuid4

from pydantic import JsonValue

from novaberg_contracts import Event, Query, Value, fakten
from novaberg_contracts.clock import ClockSetBack, FactsSetBack
from novaberg_contracts.fakten import FactsOrdered, GraphChanged, Mappe
from novaberg_contracts.forgetting import FactsForgotten, Forgotten, KeptFacts, SiftFacts
from novaberg_contracts.imports import (
    ContactsEntered,
    ListLookalikes,
    Lookalike,
    Lookalikes,
    TextsOrdered,
)
from novaberg_contracts.writes import FactsUndone, ListFactWrites, UndoOrdered, Writes, abridged
from novaberg_fakten.domain.changing.erasing import GraphEraser
from novaberg_fakten.domain.changing.forgetting import apply_forgotten
from novaberg_fakten.domain.changing.outcome import has_work, outcome, unwritten, usable
from novaberg_fakten.domain.changing.setting_back import set_back
from novaberg_fakten.domain.checking.lateness import Progress, evolve, may_clash, remainder
from novaberg_fakten.domain.claims import is_well_formed
from novaberg_fakten.domain.draft import Draft, Moment
from novaberg_fakten.domain.identity import contacts
from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.domain.undoing import undoing
from novaberg_fakten.domain.views import queries
from novaberg_fakten.domain.views.household import household
from novaberg_fakten.domain.views.mappe import mappe
from novaberg_fakten.domain.views.reader import Reader
from novaberg_fakten.domain.views.sifting import sift
from novaberg_fakten.domain.views.surroundings import surroundings
from novaberg_fakten.procedure import Procedure
from novaberg_fakten.store import reads, revisions
from novaberg_fakten.store.graphs import Graphs
from novaberg_fakten.store.projection import store
from novaberg_mesh import Context, DatabaseDown, Service, Unsafe, View
from novaberg_mesh.handling.handlers import Result
from novaberg_mesh.watching.logs import log

service: Service[Progress, Tuning] = Service(
    "fakten", state=Progress, evolve=evolve, tuning=Tuning, store=store, eraser=GraphEraser
)
graphs = Graphs()

_MOST_LOOKALIKES = 200


class WriteFailed(Exception):
    """A fact that the user stated is not stored."""


@service.on(FactsOrdered)
async def write_facts(order: FactsOrdered, ctx: Context[Progress, Tuning]) -> list[Event]:
    report = (
        fakten.FactsLearntInPassing if order.anlass == "passiv" else fakten.FactsWrittenOnRequest
    )
    cited = [fakten.FactsCited(ids=order.zitiert)] if order.zitiert else []
    if not all(map(is_well_formed, order.kandidaten)):
        ctx.loud("a candidate lacks its statement, evidence or speaker")
    if not has_work(order):
        return [*cited, report(ausgang=outcome(order, 0))]

    procedure = await _carry_out(order, ctx)
    rest = unwritten(order, procedure.results)
    ausgang = outcome(order, len(procedure.results))
    return [
        *cited,
        report(
            ausgang="fehler" if procedure.failed else ausgang,
            ergebnisse=tuple(procedure.results),
            bindungen=procedure.bindings,
            merge=procedure.merge,
        ),
        *([fakten.WritesFailed(rest=rest)] if rest else []),
    ]


@service.late(fakten.WritesFailed)
@service.on(fakten.WritesFailed)
async def write_again(failed: fakten.WritesFailed, ctx: Context[Progress, Tuning]) -> list[Event]:
    """It raises for as long as a write fails, so that the mesh retries and then sets it aside."""
    if ctx.state.changed > ctx.turn:
        raise WriteFailed("a later turn has changed the facts meanwhile")
    if unwritten(failed.rest, (await _carry_out(failed.rest, ctx)).results):
        raise WriteFailed("a fact could not be written")
    return []


@service.late(FactsOrdered)
async def write_late(order: FactsOrdered, ctx: Context[Progress, Tuning]) -> Result:
    rest = remainder(order, ctx.turn, ctx.state)
    return await write_facts(rest, ctx) if rest else []


@service.make_up(FactsOrdered)
async def make_up(order: FactsOrdered, ctx: Context[Progress, Tuning], overtaken: bool) -> Result:
    if order.zusammenlegen or (
        overtaken and may_clash(order, ctx.turn, await graphs.of(ctx.db, ctx.pair))
    ):
        raise Unsafe
    if has_work(order) and (await _carry_out(order, ctx)).failed:
        raise WriteFailed("a fact could not be written")
    return [fakten.FactsCited(ids=order.zitiert)] if order.zitiert else []


@service.make_up(fakten.WritesFailed)
async def make_up_rest(
    failed: fakten.WritesFailed, ctx: Context[Progress, Tuning], overtaken: bool
) -> Result:
    return await make_up(failed.rest, ctx, overtaken)


@service.late(Forgotten)
@service.on(Forgotten)
async def forget(forgotten: Forgotten, ctx: Context[Progress, Tuning]) -> list[Event]:
    moment = Moment(ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
    draft = Draft(await graphs.of(ctx.db, ctx.pair), moment)
    apply_forgotten(draft, forgotten)
    change = draft.conclude(fakten.TurnsForgotten)
    return [FactsForgotten(failed=change is not None and not await _Records(ctx).write(change))]


@service.late(ClockSetBack)
@service.on(ClockSetBack)
async def follow_clock(event: ClockSetBack, ctx: Context[Progress, Tuning]) -> list[Event]:
    moment = Moment(ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
    draft = Draft(await graphs.of(ctx.db, ctx.pair), moment)
    set_back(draft, event.was)
    change = draft.conclude(FactsSetBack)
    return [change.model_copy(update={"undoable": False})] if change else []


@service.make_up(ClockSetBack)
async def make_up_clock(
    event: ClockSetBack, ctx: Context[Progress, Tuning], overtaken: bool
) -> Result:
    if overtaken:
        raise Unsafe
    return await follow_clock(event, ctx)


service.regardless(Forgotten, forget)


@service.on(UndoOrdered)
async def undo(order: UndoOrdered, ctx: Context[Progress, Tuning]) -> list[Event]:
    written = await revisions.of_turns(ctx.db, ctx.pair, [order.turn])
    if not written:
        return [FactsUndone()]
    moment = Moment(ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
    draft = Draft(await graphs.of(ctx.db, ctx.pair), moment)
    report = undoing.undo(draft, written[order.turn], order)
    change = draft.conclude(fakten.RecordsRestored)
    is_kept = change is None or await _Records(ctx).write(change)
    return [report if is_kept else FactsUndone(failed=True)]


@service.answer(ListFactWrites)
async def list_writes(query: ListFactWrites, view: View[Progress, Tuning]) -> Writes:
    written = await revisions.of_turns(view.db, view.pair, query.turns)
    if not written:
        return Writes()
    draft = Draft(await graphs.of(view.db, view.pair), Moment(0, view.at, uuid4, view.tuning))
    return Writes(
        writes=abridged(w for of in written.values() for w in undoing.writes_in(of, draft))
    )


@service.on(TextsOrdered)
async def enter_contacts(order: TextsOrdered, ctx: Context[Progress, Tuning]) -> list[Event]:
    moment = Moment(ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
    draft = Draft(await graphs.of(ctx.db, ctx.pair), moment)
    for contact in order.part.kontakte:
        contacts.enter(draft, contact)
    change = draft.conclude(fakten.ContactsAdded)
    final = change and change.model_copy(update={"undoable": False})
    return [ContactsEntered(failed=final is not None and not await _Records(ctx).write(final))]


@service.answer(ListLookalikes)
async def list_lookalikes(_: ListLookalikes, view: View[Progress, Tuning]) -> Lookalikes:
    reader = await _reader(view)
    found = islice(contacts.lookalikes(reader.graph, view.at), _MOST_LOOKALIKES + 1)
    pairs = [Lookalike(contact=reader.entity(a), known=reader.entity(b)) for a, b in found]
    return Lookalikes(pairs=tuple(pairs[:_MOST_LOOKALIKES]), more=len(pairs) > _MOST_LOOKALIKES)


@service.answer(SiftFacts)
async def sift_facts(query: SiftFacts, view: View[Progress, Tuning]) -> KeptFacts:
    found = sift(await _reader(view), query)
    cited = await reads.turns_citing(view.db, view.pair, [fact.id for fact in found.facts])
    facts = (fact.model_copy(update={"cited": cited.get(fact.id, ())}) for fact in found.facts)
    return KeptFacts(facts=tuple(facts), entities=found.entities)


@service.answer(fakten.ReadMappe)
async def read_mappe(query: fakten.ReadMappe, view: View[Progress, Tuning]) -> Mappe:
    try:
        return mappe(await _reader(view), query)
    except DatabaseDown as outage:
        log.error("a Mappe could not be read", cause=str(outage))
        return Mappe(status="ausfall")


def _answer(kind: type[Query[Any]], read: Callable[[Reader, Any], Value]) -> None:
    @service.answer(kind)
    async def answer(query: Query[Any], view: View[Progress, Tuning]) -> Value:
        return read(await _reader(view), query)


_answer(fakten.Resolve, queries.resolve_all)
_answer(fakten.FindNames, queries.find_names)
_answer(fakten.FindFacts, queries.find)
_answer(fakten.ReadHistory, queries.history)
_answer(fakten.ListFacts, queries.list_facts)
_answer(fakten.ListEntities, queries.list_entities)
_answer(fakten.ListFactsAbout, queries.facts_about)
_answer(fakten.ReadHousehold, household)
_answer(fakten.ReadSurroundings, surroundings)


async def _carry_out(order: FactsOrdered, ctx: Context[Progress, Tuning]) -> Procedure:
    triples = [(place, t) for place in usable(order) for t in order.kandidaten[place].tripel]
    moment = Moment(ctx.turn, ctx.at, ctx.new_id, ctx.tuning)
    procedure = Procedure(order, await graphs.of(ctx.db, ctx.pair), moment, _Records(ctx))
    await procedure.run(triples, usable(order))
    return procedure


async def _reader(view: View[Progress, Tuning]) -> Reader:
    return Reader(await graphs.of(view.db, view.pair), view.at, view.tuning)


@dataclass(frozen=True)
class _Records:
    ctx: Context[Progress, Tuning]

    async def write(self, change: GraphChanged) -> bool:
        ctx = self.ctx
        return await ctx.write([change], lambda: reads.is_stored(ctx.db, ctx.pair, change))

    def loud(self, what: str, **details: JsonValue) -> None:
        self.ctx.loud(what, **details)
