"""Forgetting facts and turns, so that no reader sees them again."""

from collections.abc import Collection
from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.relations import RELATIONS
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.graph import Graph, ends
from novaberg_fakten.domain.refinement import CATCH_ALL
from novaberg_fakten.domain.rivals import require_rank, rivals, stretch, void, withdraw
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


def forget_turns(draft: Draft, turns: Collection[int]) -> None:
    """Undo what these turns wrote, as if they had not been said."""
    facts = sorted(draft.graph.facts.values(), key=lambda fact: -fact.nummer)
    stated = [f for f in facts if f.nichtig != "widerrufen" and _came_from(f, turns)]
    for fact in stated:
        (void if fact.nichtig else withdraw)(draft, fact, "widerrufen")
    for fact in facts:
        if (fact := draft.graph.facts[fact.id]).geschlossen_turn in turns:
            _reopen(draft, fact)
    for entity in list(draft.graph.entities.values()):
        if entity.name and entity.turn in turns:
            draft.change_entity(entity.id, name=None)
    _forget_bare_entities(draft, {entity_id for fact in stated for entity_id in ends(fact)})


def withhold_evidence(draft: Draft, turns: Collection[int]) -> None:
    """Other facts from a withheld turn stay, but their evidence would quote what is forgotten."""
    for fact in list(draft.graph.facts.values()):
        if fact.beleg and fact.turns[0] in turns:
            draft.change(fact, beleg="")


def forgotten_since(before: Graph, after: Graph) -> list[FactRecord]:
    """The facts that were forgotten in between. A type is nothing that a turn said."""
    return [
        after.facts[fact.id]
        for fact in before.facts.values()
        if fact.beziehung != "typ" and fact.nichtig != after.facts[fact.id].nichtig == "widerrufen"
    ]


def is_forgotten(graph: Graph, entity_id: UUID) -> bool:
    if graph.is_self(entity_id):
        return False
    return all(fact.nichtig == "widerrufen" for fact in graph.around(entity_id))


def _came_from(fact: FactRecord, turns: Collection[int]) -> bool:
    """Repeating a fact states it. Saying "meine Schwester" again only refers to someone."""
    refers = fact.beziehung == "typ" or RELATIONS[fact.beziehung].objekt in ("person", "tier")
    return any(turn in turns for turn in (fact.turns[:1] if refers else fact.turns))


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
