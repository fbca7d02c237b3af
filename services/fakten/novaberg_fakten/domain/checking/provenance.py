"""Who may state what."""

from uuid import UUID

from novaberg_contracts.triples import Candidate, Mention
from novaberg_fakten.domain.claims import chain
from novaberg_fakten.domain.graph import Graph

WORLD_KNOWLEDGE = ("recherche", "modell")


def may_speak(kandidat: Candidate) -> bool:
    return may_state(kandidat.sprecher, kandidat.subjekt, None)


def may_state(sprecher: str | None, subjekt: Mention, objekt: Mention | None) -> bool:
    """As far as the words show. `is_private` asks the same of what is stored."""
    selves = {mention.selbst for mention in (*chain(subjekt), *chain(objekt))} - {None}
    if sprecher == "mensch":
        return chain(subjekt)[-1].selbst != "character"
    if sprecher == "nova":
        return subjekt.selbst == "character" and "user" not in selves
    return sprecher in WORLD_KNOWLEDGE and not selves


def is_private(graph: Graph, entity_id: UUID) -> bool:
    """Whether the entity is the user, the character, or someone from the user's life."""
    if graph.is_self(entity_id):
        return True
    return graph.typ(entity_id) in ("person", "tier") and any(
        fact.herkunft == "mensch" and not fact.nichtig and fact.beziehung not in ("typ", "ist_ein")
        for fact in graph.around(entity_id)
    )
