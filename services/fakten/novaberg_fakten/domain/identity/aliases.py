"""What an entity is called, and who goes by a given name."""

from datetime import datetime
from uuid import UUID

from novaberg_contracts.imports import is_imported
from novaberg_fakten.domain.graph import NAMING, Graph
from novaberg_fakten.domain.lexicon import LEXICON
from novaberg_fakten.domain.validity import holds
from novaberg_german.text.names import name_key, name_keys


def display_name(graph: Graph, entity_id: UUID, now: datetime) -> str | None:
    stated = (fact.wert for fact in graph.about(entity_id, "heisst") if holds(fact, now))
    return next(stated, graph.entities[entity_id].name)


def names(graph: Graph, entity_id: UUID) -> dict[str, str]:
    """Every name of the entity by its key: present, former, pet and first names."""
    entity = graph.entities[entity_id]
    stated = (fact.wert for fact in graph.about(entity_id, *NAMING))
    whole = [name for name in (entity.name, *entity.aliase, *stated) if name]
    is_person = graph.typ(entity_id) == "person"
    first = filter(None, map(first_name, whole)) if is_person else ()
    return {name_key(name): name for name in (*first, *whole)}


def first_name(name: str) -> str | None:
    first, *rest = name.split()
    is_title = name_key(first) in LEXICON["anreden"] | LEXICON["fuellwoerter"]
    return first if rest and not is_title else None


def keys_of(reference: str) -> tuple[str, ...]:
    """The keys that a reference may mean, the literal one first."""
    keys = name_keys(reference)
    return keys[:1] if keys[0] in LEXICON["namen_auf_s"] else keys


def is_only_a_contact(graph: Graph, entity_id: UUID) -> bool:
    """Imported, and never spoken of."""
    if not is_imported(graph.entities[entity_id].turn):
        return False
    return all(is_imported(max(f.turns)) for f in graph.around(entity_id) if not f.nichtig)


def called(graph: Graph, reference: str) -> list[UUID]:
    """The entities that go by this name, oldest first. Who was spoken of goes before a contact."""
    for key in keys_of(reference):
        found = [
            entity_id
            for entity_id in graph.ever_called(key)
            if not graph.entities[entity_id].survivor and key in names(graph, entity_id)
            if not _was_taken_back(graph, entity_id)
        ]
        spoken_of = [each for each in found if not is_only_a_contact(graph, each)]
        found = found if all(map(graph.is_self, spoken_of)) else spoken_of
        if found:
            return sorted(found, key=lambda entity_id: graph.entities[entity_id].nummer)
    return []


def _was_taken_back(graph: Graph, entity_id: UUID) -> bool:
    """An entity without any fact is only just being made."""
    facts = list(graph.around(entity_id))
    return bool(facts) and all(fact.nichtig for fact in facts)
