"""Other people's events: enters those that pass the gate."""

from collections.abc import Sequence

from novaberg_contracts.timeline import EventResult, EventsOrdered
from novaberg_contracts.triples import Candidate, EventReading
from novaberg_timeline.birthdays import enter_birthday, look_up
from novaberg_timeline.domain import gate
from novaberg_timeline.identities import identify
from novaberg_timeline.store.calendar import Calendar
from novaberg_timeline.writing import TimelineContext, write_entries


async def enter_events(order: EventsOrdered, ctx: TimelineContext) -> tuple[EventResult, ...]:
    places = range(len(order.kandidaten))
    events = _passing(order.kandidaten, ctx)
    people = await identify([event.person for event in events.values()], ctx)
    births = {place: each for place, each in enumerate(order.kandidaten) if each.geburtstag}
    known = await look_up([each.subjekt for each in births.values()], ctx) if births else None
    results = {place: EventResult(kandidat=place, ausgang="kein_ereignis") for place in places}
    for (place, event), person in zip(events.items(), people, strict=True):
        report = gate.Report(event, person, ctx.at, order.zone, ctx.turn, ctx.new_id())
        results[place] = await _enter(place, report, ctx)
    for place, told in births.items():
        results[place] = (
            await enter_birthday(place, told, known, order.zone, ctx)
            if known
            else EventResult(kandidat=place, ausgang="fehler")
        )
    return tuple(results.values())


def _passing(candidates: Sequence[Candidate], ctx: TimelineContext) -> dict[int, EventReading]:
    """The events that pass the gate, by their candidate's place in the order."""
    return {
        place: _vetted(each.ereignis, each, ctx)
        for place, each in enumerate(candidates)
        if gate.is_open_to_gate(each) and each.ereignis and gate.passes(each.ereignis, ctx.tuning)
    }


def _vetted(event: EventReading, candidate: Candidate, ctx: TimelineContext) -> EventReading:
    if event.zeitausdruck and not gate.is_quoted(event.zeitausdruck, candidate):
        ctx.loud("an event's time is not in the user's words", zeitausdruck=event.zeitausdruck)
        event = event.model_copy(update={"zeitausdruck": candidate.zeitausdruck})
    if event.zeitlage is None and not event.abgesagt:
        ctx.loud("an event has no zeitlage and counts as announced", quelle="vorgabe")
        event = event.model_copy(update={"zeitlage": "angekuendigt"})
    return event


async def _enter(place: int, report: gate.Report, ctx: TimelineContext) -> EventResult:
    verdict = gate.decide(report, await Calendar(ctx.db, ctx.pair).events())
    if verdict.write and not await write_entries([verdict.write], ctx):
        return EventResult(kandidat=place, ausgang="fehler")
    return EventResult(
        kandidat=place, ausgang=verdict.ausgang, entry=verdict.entry, zeitlage=report.event.zeitlage
    )
