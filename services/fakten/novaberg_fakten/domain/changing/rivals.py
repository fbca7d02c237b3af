"""Facts that cannot hold at the same time, and the few moves that keep them apart."""

from datetime import datetime
from uuid import UUID

from novaberg_contracts.fakten import FactRecord, Nichtig, Timing
from novaberg_contracts.relations import RELATIONS, Herkunft
from novaberg_fakten.domain.checking.evidence import same_value
from novaberg_fakten.domain.draft import Draft, Rejected
from novaberg_fakten.domain.graph import NAMING, Graph, ends
from novaberg_fakten.domain.validity import FOREVER, end, world_order
from novaberg_german.text.names import name_key

RANG: dict[Herkunft, int] = {"mensch": 3, "recherche": 2, "modell": 1, "nova": 1}


def has_value(fact: FactRecord, wert: str) -> bool:
    if fact.wert is None:
        return False
    if fact.beziehung in NAMING:
        return name_key(fact.wert) == name_key(wert)
    return same_value(fact.wert, wert)


def same_target(one: FactRecord, other: FactRecord) -> bool:
    if one.objekt is None or other.objekt is None:
        return one.subjekt == other.subjekt and has_value(one, other.wert or "")
    if RELATIONS[one.beziehung].symmetrisch:
        return set(ends(one)) == set(ends(other))
    return ends(one) == ends(other)


def same(one: FactRecord, other: FactRecord) -> bool:
    return one.beziehung == other.beziehung and same_target(one, other)


def rivals(graph: Graph, fact: FactRecord) -> list[FactRecord]:
    """The other facts that must not overlap this one, in world-time order."""
    relation = RELATIONS[fact.beziehung]
    found = {
        other.id: other
        for holder in (ends(fact) if relation.symmetrisch else (fact.subjekt,))
        for other in graph.around(holder)
        if other.beziehung in (fact.beziehung, relation.gegenteil)
        and not other.nichtig
        and other.id != fact.id
        and (relation.symmetrisch or other.subjekt == holder)
        and (relation.einzeln or same_target(fact, other))
    }
    return sorted(found.values(), key=world_order)


def require_rank(herkunft: Herkunft, facts: list[FactRecord]) -> None:
    if any(RANG[fact.herkunft] > RANG[herkunft] for fact in facts):
        raise Rejected("rang")


def close(
    draft: Draft,
    fact: FactRecord,
    at: datetime,
    bis: Timing | None = None,
    nachfolger: UUID | None = None,
) -> FactRecord:
    """End the fact at `at`. If it was thought to begin later than that, its start gives way."""
    fact = _start_by(draft, fact, at)
    return draft.change(
        fact,
        gilt_bis=at,
        bis=bis,
        nachfolger=nachfolger,
        geschlossen=draft.now,
        geschlossen_turn=draft.turn,
    )


def squeeze(draft: Draft, earlier: list[FactRecord], at: datetime) -> None:
    """Have these facts end by `at`. They keep their order, even if no time is left for them."""
    for fact in earlier:
        if end(fact) > at:
            draft.change(_start_by(draft, fact, at), gilt_bis=at, bis=None)


def stretch(
    draft: Draft, fact: FactRecord, to: datetime | None, bis: Timing | None, nachfolger: UUID | None
) -> FactRecord:
    """Let a fact that has an end last until `to`, or until the first rival that is in the way."""
    for rival in rivals(draft.graph, fact):
        if max(rival.gilt_ab, end(fact)) < min(end(rival), to or FOREVER):
            to, bis, nachfolger = max(rival.gilt_ab, end(fact)), rival.ab, rival.id
            break
    fact = draft.change(fact, gilt_bis=to, bis=bis, nachfolger=nachfolger)
    return fact if to else draft.change(fact, geschlossen=None, geschlossen_turn=None)


def void(draft: Draft, fact: FactRecord, nichtig: Nichtig) -> FactRecord:
    return draft.change(fact, nichtig=nichtig, geschlossen=draft.now, geschlossen_turn=draft.turn)


def withdraw(draft: Draft, fact: FactRecord, nichtig: Nichtig) -> None:
    """Make the fact void, and give its time back to the facts that it had superseded."""
    fact = void(draft, fact, nichtig)
    for rival in rivals(draft.graph, fact):
        if rival.nachfolger == fact.id:
            stretch(draft, rival, fact.gilt_bis, fact.bis, fact.nachfolger)


def _start_by(draft: Draft, fact: FactRecord, at: datetime) -> FactRecord:
    fact = draft.graph.facts[fact.id]
    return draft.change(fact, gilt_ab=at, ab=None) if fact.gilt_ab > at else fact
