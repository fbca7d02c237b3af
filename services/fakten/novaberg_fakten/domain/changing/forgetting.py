"""Forgetting facts and turns, so that no reader sees them again."""

from collections.abc import Collection
from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.forgetting import Forgotten
from novaberg_fakten.domain.changing.refinement import CATCH_ALL
from novaberg_fakten.domain.changing.rivals import require_rank, rivals, stretch, void, withdraw
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.graph import Graph, ends
from novaberg_fakten.domain.validity import is_pending, overlap


def forget(draft: Draft, named: list[FactRecord], source: Source) -> None:
    """The present is then unknown: an older value does not become true by forgetting a newer."""
    if not named:
        raise Rejected("kein_bestand")
    require_rank(source.herkunft, named)
    for fact in named:
        if is_pending(fact, draft.now):
            withdraw(draft, fact, "widerrufen")
            continue
        void(draft, fact, "widerrufen")
        for rival in rivals(draft.graph, fact):
            if rival.nachfolger == fact.id:
                draft.change(rival, bis=None, nachfolger=None)
    _forget_bare_entities(draft, {entity_id for fact in named for entity_id in ends(fact)})


def apply_forgotten(draft: Draft, forgotten: Forgotten) -> None:
    """What other messages support stays, without the evidence that the forgotten ones gave."""
    graph, whole = draft.graph, forgotten.whole_turns
    named, drawn = (_remaining(graph, ids) for ids in (forgotten.facts, forgotten.drawn))
    if named:
        forget(draft, named, Source("mensch", draft.turn))
    for fact in sorted(drawn, key=lambda fact: -fact.nummer):
        fact = graph.facts[fact.id]
        (void if fact.nichtig else withdraw)(draft, fact, "widerrufen")
    undone = {*whole, *(f.turns[0] for f in drawn)} - {t for fact in named for t in fact.turns}
    for fact in sorted(graph.facts.values(), key=lambda fact: -fact.nummer):
        if (fact := graph.facts[fact.id]).geschlossen_turn in undone:
            _reopen(draft, fact)
    touched = {*forgotten.turns, *(turn for fact in named for turn in fact.turns)}
    for fact in list(graph.facts.values()):
        if not touched.isdisjoint(fact.turns):
            turns = tuple(turn for turn in fact.turns if turn not in whole) or fact.turns
            draft.change(fact, turns=turns, beleg="" if fact.turns[0] in touched else fact.beleg)
    for entity_id in graph.entities.keys() & {*forgotten.nameless, *forgotten.facts}:
        draft.change_entity(entity_id, name=None)
    _forget_bare_entities(draft, {entity_id for fact in drawn for entity_id in ends(fact)})
    for fact in list(graph.facts.values()):
        if fact.nichtig == "widerrufen":
            blank = {"beleg": "", "rolle": None, "wort": None, "quelle": None}
            draft.change(fact, wert=fact.wert if fact.objekt else "", **blank)


def is_forgotten(graph: Graph, entity_id: UUID) -> bool:
    """Or taken back, with the turn that introduced it."""
    return not graph.is_self(entity_id) and all(fact.nichtig for fact in graph.around(entity_id))


def _remaining(graph: Graph, ids: Collection[UUID]) -> list[FactRecord]:
    facts = filter(None, map(graph.facts.get, ids))
    return [fact for fact in facts if fact.nichtig != "widerrufen"]


def _reopen(draft: Draft, fact: FactRecord) -> None:
    if fact.nichtig is None and fact.nachfolger is None and not fact.frueher:
        stretch(draft, fact, None, None, None)
    elif fact.nichtig == "irrtum" or _was_refined(fact):
        for rival in rivals(draft.graph, fact):
            if (
                overlap(rival, fact)
                and rival.gilt_ab <= fact.gilt_ab
                and rival.nummer < fact.nummer
            ):
                draft.change(rival, gilt_bis=fact.gilt_ab, bis=fact.ab, nachfolger=fact.id)
        if not any(overlap(rival, fact) for rival in rivals(draft.graph, fact)):
            draft.change(fact, nichtig=None, geschlossen=None, geschlossen_turn=None)


def _was_refined(fact: FactRecord) -> bool:
    absorbed = fact.nichtig == "zusammengelegt" and fact.subjekt != fact.objekt
    return absorbed and fact.beziehung == CATCH_ALL


def _forget_bare_entities(draft: Draft, entity_ids: set[UUID]) -> None:
    """An entity of which only its type is left goes too: its name would give the fact away."""
    graph = draft.graph
    for entity_id in sorted(entity_ids - {graph.user, graph.character}):
        left = [fact for fact in graph.around(entity_id) if fact.nichtig != "widerrufen"]
        if all(fact.beziehung == "typ" for fact in left):
            for fact in left:
                void(draft, fact, "widerrufen")
            draft.change_entity(entity_id, name=None, aliase=())
