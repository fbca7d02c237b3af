"""Turns a change made in the web app into an `Edit`, and its events into an outcome."""

from collections.abc import Iterable
from typing import Literal
from uuid import UUID

from novaberg_contracts import Event, Value
from novaberg_contracts.auftraege import OrdersFinished
from novaberg_contracts.fakten import Entity, Fact, FactsWrittenOnRequest
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import PassagesRelabelled
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.sachlage import Situated
from novaberg_contracts.triples import Mention, Triple
from novaberg_gateway.domain.refusal import Refused

Ausgang = Literal["geaendert", "unveraendert", "abgelehnt", "unbestaetigt"]


class EditOutcome(Value):
    turn: int
    ausgang: Ausgang
    """`unbestaetigt`: a service failed or was late, so the change may still happen."""
    grund: str | None = None
    text: str = ""
    """In German, where the service has worded the outcome."""


def correction(fact: Fact, wert: str) -> Edit:
    """The fact was wrong from the start, and `wert` is what should have stood there."""
    typ = RELATIONS[fact.beziehung].objekt
    if fact.objekt and not fact.objekt.name:
        raise Refused("bad_request", "the fact's object has no name; give it one instead")
    if fact.objekt and typ in ("person", "tier") and not fact.objekt.selbst:
        # The mother is the same, with all that is known of her. Only her name was wrong.
        return renaming(fact.objekt, wert)
    right = {"objekt": Mention(name=wert, typ=typ), "wert": None} if typ else {"wert": wert}
    statt = fact.objekt.name if fact.objekt else fact.wert
    return _about(fact, modus="korrektur", statt=statt, **right)


def ending(fact: Fact) -> Edit:
    return _about(fact, modus="ende")


def renaming(entity: Entity, name: str) -> Edit:
    modus: Literal["korrektur", "aussage"] = "korrektur" if entity.name else "aussage"
    named = Triple(
        subjekt=_mention(entity), beziehung="heisst", wert=name, modus=modus, statt=entity.name
    )
    return Edit(tripel=(named,))


def merging(one: UUID, other: UUID, name: str | None = None) -> Edit:
    return Edit(zusammenlegen=(one, other), name=name)


def outcome(turn: int, events: Iterable[Event]) -> EditOutcome:
    """Only what a service has reported counts as done."""
    reports = {type(event): event for event in events}
    if PassagesRelabelled in reports:
        return EditOutcome(turn=turn, ausgang="geaendert")
    if isinstance(situated := reports.get(Situated), Situated):
        results = situated.briefing.ergebnis
        if results.zurueckgenommen:
            ausgang, grund = _UNDO_OUTCOMES[results.zurueckgenommen]
            ausgang = "unbestaetigt" if results.unbestaetigt else ausgang
            return EditOutcome(turn=turn, ausgang=ausgang, grund=grund, text=results.bilanz)
        if results.erbeten == "vergessen":
            done: Ausgang = "geaendert" if results.vergessen else "unveraendert"
            is_unsure = results.unbestaetigt or situated.briefing.failed
            return EditOutcome(
                turn=turn, ausgang="unbestaetigt" if is_unsure else done, text=results.bilanz
            )
    if isinstance(facts := reports.get(FactsWrittenOnRequest), FactsWrittenOnRequest):
        ausgang, grund = _of_facts(facts)
        return EditOutcome(turn=turn, ausgang=ausgang, grund=grund)
    if isinstance(orders := reports.get(OrdersFinished), OrdersFinished) and orders.outcomes:
        last = orders.outcomes[-1]
        ausgang = "geaendert" if last.geaendert else _ORDER_OUTCOMES[last.ausgang]
        return EditOutcome(turn=turn, ausgang=ausgang, grund=last.grund, text=last.text)
    return EditOutcome(turn=turn, ausgang="unbestaetigt")


_ORDER_OUTCOMES: dict[str, Ausgang] = {
    "abgeschlossen": "unveraendert",
    "rueckfrage": "abgelehnt",
    "abgelehnt": "abgelehnt",
    "fehler": "unbestaetigt",
}
_UNDO_OUTCOMES: dict[str, tuple[Ausgang, str | None]] = {
    "ganz": ("geaendert", None),
    "teilweise": ("geaendert", "ueberholt"),
    "ueberholt": ("abgelehnt", "ueberholt"),
    "nichts": ("unveraendert", None),
}
_TRIPLE_OUTCOMES: dict[str, Ausgang] = {
    "angelegt": "geaendert",
    "abgeloest": "geaendert",
    "identisch": "unveraendert",
    "mehrdeutig": "abgelehnt",
    "verworfen": "abgelehnt",
    "fehler": "unbestaetigt",
}


def _of_facts(written: FactsWrittenOnRequest) -> tuple[Ausgang, str | None]:
    if written.ergebnisse:
        result = written.ergebnisse[-1]
        grund = "mehrdeutig" if result.ausgang == "mehrdeutig" else result.grund
        return _TRIPLE_OUTCOMES[result.ausgang], grund
    if written.ausgang == "fehler":
        return "abgelehnt", "fehler"
    return "geaendert" if written.merge else "unveraendert", None


def _about(fact: Fact, **changes: object) -> Edit:
    stated = Triple(
        subjekt=_mention(fact.subjekt),
        beziehung=fact.beziehung,
        objekt=fact.objekt and _mention(fact.objekt),
        wert=fact.wert,
        rolle=fact.rolle,
    )
    return Edit(tripel=(stated.model_copy(update=changes),))


def _mention(entity: Entity) -> Mention:
    return Mention(selbst=entity.selbst, entity_id=entity.id, typ=entity.typ)
