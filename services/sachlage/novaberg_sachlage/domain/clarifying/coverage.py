"""Covering the acute objects' open properties with what was found."""

from collections.abc import Sequence

from novaberg_contracts.briefing import Finding, Property
from novaberg_contracts.derivation import Question
from novaberg_contracts.relations import RELATIONS
from novaberg_sachlage.domain.answering.facts import value_of
from novaberg_sachlage.domain.answering.findings import find
from novaberg_sachlage.domain.answering.inquiry import Inquiry
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.clarifying.offer import time_of
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import same_reference
from novaberg_sachlage.domain.reference.scan import AUSKUNFT
from novaberg_sachlage.domain.situation import Objekt
from novaberg_sachlage.domain.turn import Turn


def cover(
    turn: Turn, findings: Sequence[Finding], resolution: Resolution, knowledge: Knowledge
) -> Turn:
    for objekt in turn.lage.objekte:
        if not objekt.akut:
            continue
        by_name = {p.name: p for p in objekt.eigenschaften}
        for name in [p.name for p in objekt.eigenschaften if p.zustand == "offen"]:
            if name != AUSKUNFT:
                inquiry = Inquiry(_question_for(objekt, name), turn, resolution, knowledge)
                by_name[name] = _covered(name, find(inquiry), objekt, turn.number)
        for finding in asked_of(objekt, findings)[: turn.tuning.open_properties]:
            name = asked_for(finding.frage)
            by_name[name] = _covered(name, finding, objekt, turn.number)
        turn = turn.with_object(objekt, eigenschaften=tuple(by_name.values()))
    return turn


def asked_for(frage: Question) -> str:
    if frage.art == "wann":
        return "zeitpunkt"
    return frage.beziehung or frage.stichwort or AUSKUNFT


def asked_of(objekt: Objekt, findings: Sequence[Finding]) -> list[Finding]:
    def is_about(finding: Finding) -> bool:
        if objekt.entity:
            return objekt.entity.id in {entity.id for entity in finding.entities}
        subjekt = finding.frage.subjekt
        return subjekt is not None and same_reference(subjekt, objekt.mention)

    return list(filter(is_about, findings))


def _question_for(objekt: Objekt, name: str) -> Question:
    beziehung = name if name in RELATIONS else None
    return Question(
        art="wert", text="", subjekt=objekt.mention, beziehung=beziehung, stichwort=name
    )


def _covered(name: str, finding: Finding, objekt: Objekt, turn: int) -> Property:
    side = objekt.entity.id if objekt.entity else None
    facts = [fact for fact in finding.facts if fact.zustand != "kuenftig"] or finding.facts
    values = [
        *((time_of(entry), f"timeline#{entry.id}") for entry in finding.entries[:1]),
        *((value_of(fact, side), f"fakten#{fact.id}") for fact in facts),
        *((p.wert or "", p.quelle) for p in finding.eigenschaften[:1]),
        *((memory.inhalt, f"erinnerung#{memory.id}") for memory in finding.memories[:1]),
        *((note.inhalt, f"notiz#{note.id}") for note in finding.notizen[:1]),
    ]
    if finding.status != "gedeckt" or not values:
        return Property(name=name, zustand="offen", turn=turn)
    if finding.frage.beziehung == "heisst" and objekt.entity and objekt.entity.name:
        values = [(objekt.entity.name, values[0][1])]
    is_list = finding.facts and not finding.entries and name != AUSKUNFT
    wert = ", ".join(value for value, _ in values) if is_list else values[0][0]
    return Property(name=name, zustand="gedeckt", wert=wert, quelle=values[0][1], turn=turn)
