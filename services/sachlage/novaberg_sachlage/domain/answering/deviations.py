"""A question that takes for granted what the memory has otherwise."""

from collections.abc import Iterable
from dataclasses import replace

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Candidate, Triple
from novaberg_sachlage.domain.answering.facts import value_of
from novaberg_sachlage.domain.answering.inquiry import Inquiry
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.reference.mentions import label, pinned
from novaberg_sachlage.domain.situation import Case
from novaberg_sachlage.domain.turn import Turn


def notice_deviations(turn: Turn, inquiries: Iterable[Inquiry]) -> Turn:
    for case in filter(None, map(_deviation, inquiries)):
        turn = replace(turn, lage=open_case(turn.lage, case.kandidaten[0].subjekt, case))
    return turn


def _deviation(inquiry: Inquiry) -> Case | None:
    frage = inquiry.frage
    assumed = frage.wert or (frage.objekt and frage.objekt.name)
    if not (assumed and frage.subjekt and frage.beziehung and len(inquiry.entities) == 1):
        return None
    if frage.art in ("ja_nein", "rueckwaerts") or frage.zeit != "jetzt":
        return None
    facts = inquiry.values(frage.beziehung)
    stored = tuple(fact for fact in facts if fact.zustand == "gilt")
    if not RELATIONS[frage.beziehung].einzeln or not stored or any(map(inquiry.is_named, facts)):
        return None
    entity = inquiry.entities[0]
    subjekt = pinned(frage.subjekt, entity.id)
    triple = Triple(
        subjekt=subjekt,
        typ=entity.typ,
        beziehung=frage.beziehung,
        objekt=frage.objekt,
        wert=None if frage.objekt else assumed,
    )
    candidate = Candidate(
        aussage=f"{label(subjekt)} {frage.beziehung} {assumed}",
        belege=(frage.text,),
        subjekt=subjekt,
        sprecher="mensch",
        turn=inquiry.turn.number,
        tripel=(triple,),
    )
    optionen = (value_of(stored[0], entity.id), assumed)
    asking = Clarification(
        art="abweichung", optionen=optionen, mention=subjekt, facts=stored, wert=assumed
    )
    return Case(frage=asking, kandidaten=(candidate,), noetig=True)
