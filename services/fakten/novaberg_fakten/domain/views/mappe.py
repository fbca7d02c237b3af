"""The Mappe: an entity's facts, and those of its neighbours."""

from collections.abc import Callable, Iterable, Iterator
from uuid import UUID

from novaberg_contracts.fakten import Fact, FactRecord, Mappe, ReadMappe
from novaberg_contracts.imports import is_imported
from novaberg_fakten.domain.changing.forgetting import is_forgotten
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.validity import is_active, world_order, zustand
from novaberg_fakten.domain.views.decay import dormant_before
from novaberg_fakten.domain.views.reader import Reader

Ring = tuple[int, list[FactRecord]]
"""A degree, and facts of that degree that rank alike."""


def mappe(reader: Reader, query: ReadMappe) -> Mappe:
    graph = reader.graph
    entity_id = graph.current(query.entity_id)
    if entity_id is None or is_forgotten(graph, entity_id):
        return Mappe(status="unbekannt")
    rings = list(_rings(graph, entity_id, query.tiefe, _shown(reader)))
    total = sum(len(facts) for _, facts in rings)
    lines = _capped(reader, _groups(_asked_first(rings, query.beziehungen)))
    return Mappe(
        status="ok" if total else "leer",
        entity=reader.entity(entity_id),
        facts=tuple(lines),
        gekuerzt=total - len(lines),
    )


def _shown(reader: Reader) -> Callable[[FactRecord], bool]:
    graph, now = reader.graph, reader.now
    awake_since = dormant_before(now, reader.tuning)

    def shown(fact: FactRecord) -> bool:
        if fact.beziehung == "typ" or fact.nichtig or fact.gesagt < awake_since:
            return False
        if fact.beziehung == "heisst" and is_imported(max(fact.turns)):
            # A contact's name heads its Mappe already.
            return False
        if fact.gilt_bis is None or zustand(fact, now) != "vorbei":
            return True
        successor = graph.facts[fact.nachfolger] if fact.nachfolger else None
        return successor is not None and successor.ab is not None and is_active(successor)

    return shown


def _rings(
    graph: Graph, centre: UUID, tiefe: int, shown: Callable[[FactRecord], bool]
) -> Iterator[Ring]:
    """Outwards from the centre. In each degree, what is reached only through the user is last."""
    seen: set[int] = set()
    visited: set[UUID] = set()
    near, through_user = {centre}, set[UUID]()
    for grad in range(1, tiefe + 1):
        if grad > 1 and graph.user in near:
            near, through_user = near - {graph.user}, through_user | {graph.user}
        rings = []
        for entities in (near, through_user):
            facts = [f for entity_id in entities for f in graph.around(entity_id)]
            fresh = {f.nummer: f for f in facts if f.nummer not in seen and shown(f)}
            seen.update(fresh)
            rings.append(list(fresh.values()))
            yield grad, rings[-1]
        visited |= near | through_user
        if grad == tiefe or not any(rings):
            return
        near, through_user = (_neighbours(facts) - visited for facts in rings)
        through_user -= near


def _neighbours(facts: list[FactRecord]) -> set[UUID]:
    return {end for fact in facts if fact.objekt for end in (fact.subjekt, fact.objekt)}


def _asked_first(rings: list[Ring], beziehungen: tuple[str, ...]) -> list[Ring]:
    if not beziehungen:
        return rings
    return [
        (grad, [fact for fact in facts if (fact.beziehung in beziehungen) == asked])
        for asked in (True, False)
        for grad, facts in rings
    ]


def _groups(rings: list[Ring]) -> Iterator[list[tuple[int, FactRecord]]]:
    """Lines in their order, a change as one group: its *bis* line, then its *ab* line."""
    changes: dict[UUID, list[tuple[int, FactRecord]]] = {}
    for grad, facts in rings:
        for fact in facts:
            if fact.nachfolger or fact.ab:
                changes.setdefault(fact.nachfolger or fact.id, []).append((grad, fact))
    for grad, facts in rings:
        # Strength falls with the time since a fact was stated, so that time orders them.
        for fact in sorted(facts, key=lambda f: (f.gesagt, f.nummer), reverse=True):
            if not (fact.nachfolger or fact.ab):
                yield [(grad, fact)]
            elif group := changes.pop(fact.nachfolger or fact.id, None):
                yield sorted(group, key=lambda member: world_order(member[1]))


def _capped(reader: Reader, groups: Iterable[list[tuple[int, FactRecord]]]) -> list[Fact]:
    kept: list[Fact] = []
    room = reader.tuning.mappe_chars
    for group in groups:
        lines = [reader.fact(fact, grad) for grad, fact in group]
        room -= sum(len(line.text) for line in lines)
        if room < 0:
            break
        kept += lines
    return kept
