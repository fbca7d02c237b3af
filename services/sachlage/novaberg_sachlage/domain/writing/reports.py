"""Taking in what the other services report of an order."""

from collections.abc import Sequence
from dataclasses import replace

from novaberg_contracts.auftraege import OrdersFinished
from novaberg_contracts.fakten import FactOrderResult, Merge
from novaberg_contracts.gedaechtnis import Outdated
from novaberg_contracts.timeline import Entry, EventOrderResult, EventResult, ImportFinished
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.answering.facts import ends, value_of
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.closing import with_closing
from novaberg_sachlage.domain.reference.mentions import pinned, same_reference
from novaberg_sachlage.domain.reference.objects import bound_to, with_objects
from novaberg_sachlage.domain.reference.options import which_one
from novaberg_sachlage.domain.situation import Case, Objekt, Sachlage
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.writing.orders import own_event
from novaberg_sachlage.domain.writing.properties import closed_by


def orders_finished(turn: Turn, finished: OrdersFinished | None) -> Turn:
    turn = turn.with_agenda(auftrag=None)
    if finished is None:
        return turn.without("auftraege").with_results(unbestaetigt=True)
    entries = (*turn.lage.closing.entries, *finished.entries)
    turn = turn.with_results(auftraege=finished.outcomes).with_closing(entries=entries)
    made = [
        outcome.kalender.entry
        for outcome in finished.outcomes
        if outcome.ausgang == "abgeschlossen" and outcome.action == "create" and outcome.kalender
    ]
    if turn.agenda.fakten is None:
        return turn
    # The fact that follows from the user's own event takes its time from the new entry.
    own = [place for place, c in enumerate(turn.agenda.fakten.kandidaten) if own_event(c)]
    return turn.with_fact_order(
        ereignisse=tuple(
            EventResult(kandidat=place, ausgang="angelegt", entry=entry, zeitlage="angekuendigt")
            for place, entry in zip(own, filter(None, made), strict=False)
        )
    )


def import_finished(turn: Turn, finished: ImportFinished | None) -> Turn:
    turn = turn.with_agenda(import_erledigt=True)
    if finished is None or finished.fehler:
        return turn.without("timeline")
    return turn.with_closing(entries=finished.verschoben)


def events_entered(turn: Turn, result: EventOrderResult | None) -> Turn:
    order = turn.agenda.fakten
    assert order is not None
    own = {outcome.kandidat: outcome for outcome in order.ereignisse}
    others = [o for o in event_outcomes(result, order.kandidaten) if o.kandidat not in own]
    turn = turn.with_agenda(ereignisse_erledigt=True).with_results(ereignisse=tuple(others))
    turn = turn.with_fact_order(ereignisse=(*own.values(), *others))
    turn = turn.with_closing(entries=(*turn.lage.closing.entries, *entries_of(others)))
    return turn if result else turn.without("timeline").with_results(unbestaetigt=True)


def event_outcomes(
    result: EventOrderResult | None, kandidaten: Sequence[Candidate]
) -> tuple[EventResult, ...]:
    """Silence from the calendar is a failure, so that no fact starts at the wrong time."""
    if result:
        return result.ergebnisse
    return tuple(EventResult(kandidat=place, ausgang="fehler") for place in range(len(kandidaten)))


def entries_of(outcomes: Sequence[EventResult]) -> tuple[Entry, ...]:
    return tuple(o.entry for o in outcomes if o.entry and o.ausgang != "identisch")


def facts_written(turn: Turn, result: FactOrderResult | None) -> Turn:
    order = turn.agenda.fakten
    assert order is not None
    turn = turn.with_agenda(fakten=None)
    if result is None:
        return turn.without("fakten").with_results(unbestaetigt=True)
    lage = take_facts(turn.lage, result, order.kandidaten)
    survivors = (o.entity for o in lage.objekte if o.entity and result.merge)
    survivor = next((e for e in survivors if result.merge and e.id == result.merge.survivor), None)
    return replace(turn, lage=lage).with_results(
        tripel=result.ergebnisse,
        zusammengelegt=survivor,
    )


def take_facts(
    lage: Sachlage, result: FactOrderResult, kandidaten: Sequence[Candidate]
) -> Sachlage:
    lage = with_objects(lage, (_unlinked(_bound_by(o, result), result) for o in lage.objekte))
    written = []
    for outcome in result.ergebnisse:
        if outcome.kandidat is None or outcome.kandidat >= len(kandidaten):
            continue
        candidate = kandidaten[outcome.kandidat].model_copy(update={"tripel": (outcome.tripel,)})
        if outcome.mehrdeutig and outcome.matches and candidate.sprecher == "mensch":
            waiting = candidate.model_copy(update={"turn": candidate.turn or lage.closing.turn})
            frage = which_one(outcome.mehrdeutig, outcome.matches)
            case = Case(frage=frage, kandidaten=(waiting,), noetig=True)
            lage = open_case(lage, outcome.mehrdeutig, case)
        if outcome.fact and outcome.ausgang in ("angelegt", "abgeloest"):
            written.append(candidate.model_copy(update={"turn": lage.closing.turn}))
    earlier = (c for c in lage.geschrieben if c.turn == lage.closing.turn)
    lage = lage.model_copy(update={"geschrieben": (*earlier, *written)})
    outdated = (Outdated(turn=fact.turn, wert=value_of(fact, None)) for fact in closed_by(result))
    lage = with_closing(lage, outdated=(*lage.closing.outdated, *outdated))
    if any(outcome.ausgang == "fehler" for outcome in result.ergebnisse):
        lage = with_closing(lage, failed=(*lage.closing.failed, "fakten"))
    return take_notices(lage, result)


def take_notices(lage: Sachlage, result: FactOrderResult) -> Sachlage:
    """The part of a report that counts even when it comes late."""
    return _merged(lage, result.merge) if result.merge else lage


def _bound_by(objekt: Objekt, result: FactOrderResult) -> Objekt:
    """The fact memory knows best whom a written statement was about."""
    if objekt.fall and objekt.fall.frage.art == "bestimmung":
        return objekt
    for binding in result.bindungen:
        if objekt.entity and objekt.entity.id == binding.entity.id:
            return objekt.model_copy(update={"entity": binding.entity})
    for binding in result.bindungen:
        is_same = binding.mention.andere == objekt.mention.andere
        if not objekt.entity and is_same and same_reference(objekt.mention, binding.mention):
            return bound_to(objekt, binding.entity, objekt.weg or "auftrag")
    return objekt


def _unlinked(objekt: Objekt, result: FactOrderResult) -> Objekt:
    """After a divorce, "sie" is no longer "meine Frau"."""
    link, entity = objekt.mention.link, objekt.entity
    if link is None or entity is None or objekt.mention.name is None:
        return objekt
    if not any(f.beziehung == link.beziehung and entity.id in ends(f) for f in closed_by(result)):
        return objekt
    return objekt.model_copy(update={"mention": objekt.mention.model_copy(update={"link": None})})


def _merged(lage: Sachlage, merge: Merge) -> Sachlage:
    def follow(objekt: Objekt) -> Objekt:
        if objekt.entity is None or objekt.entity.id != merge.retired:
            return objekt
        entity = objekt.entity.model_copy(update={"id": merge.survivor})
        mention = pinned(objekt.mention, merge.survivor)
        return objekt.model_copy(update={"entity": entity, "mention": mention})

    notices = lage.notices.model_copy(update={"merges": (*lage.notices.merges, merge)})
    return with_objects(lage, map(follow, lage.objekte)).model_copy(update={"notices": notices})
