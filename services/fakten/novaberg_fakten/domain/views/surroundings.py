"""A piece of the graph that is small enough to draw."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from uuid import UUID

from novaberg_contracts.fakten import FactRecord, ReadSurroundings, Surroundings, Tie
from novaberg_fakten.domain.changing.forgetting import is_forgotten
from novaberg_fakten.domain.graph import ends
from novaberg_fakten.domain.validity import zustand
from novaberg_fakten.domain.views.reader import Reader


def surroundings(reader: Reader, query: ReadSurroundings) -> Surroundings:
    """Empty for an unknown entity. What is tied to nothing nearer comes last, if there is room."""
    graph = reader.graph
    known = [e.id for e in graph.entities.values() if not (e.survivor or is_forgotten(graph, e.id))]
    centre = graph.current(query.entity_id or graph.user)
    if centre is None or centre not in known:
        return Surroundings()
    shown = list(islice(_outwards(reader, centre, known), query.limit))
    inside = set(shown)
    ties = {
        fact.id: Tie(subjekt=fact.subjekt, beziehung=fact.beziehung, objekt=fact.objekt)
        for entity_id in shown
        for fact in _ties(reader, entity_id)
        if fact.objekt and inside.issuperset(ends(fact))
    }
    entities = tuple(map(reader.entity, shown))
    return Surroundings(entities=entities, ties=tuple(ties.values()), total=len(known))


def _outwards(reader: Reader, centre: UUID, known: list[UUID]) -> Iterator[UUID]:
    seen: set[UUID] = set()
    for start in chain([centre], known):
        waiting = deque([start])
        while waiting:
            if (entity_id := waiting.popleft()) not in seen:
                seen.add(entity_id)
                yield entity_id
                waiting.extend(end for fact in _ties(reader, entity_id) for end in ends(fact))


def _ties(reader: Reader, entity_id: UUID) -> list[FactRecord]:
    """The most recently stated first."""
    facts = (fact for fact in reader.graph.around(entity_id) if fact.objekt and not fact.nichtig)
    current = (fact for fact in facts if zustand(fact, reader.now) != "vorbei")
    return sorted(current, key=lambda fact: (fact.gesagt, fact.nummer), reverse=True)
