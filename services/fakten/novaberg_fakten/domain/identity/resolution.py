"""Who is meant. Names are compared whole, and never by similarity."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Link, Mention
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity import links
from novaberg_fakten.domain.identity.aliases import (
    called,
    display_name,
    first_name,
    is_only_a_contact,
    keys_of,
)
from novaberg_german.text.names import name_key


@dataclass(frozen=True)
class Hit:
    entity_id: UUID
    weg: Literal["id", "ich", "beziehung", "name", "alias"]


def resolve(
    graph: Graph, mention: Mention, now: datetime, types: Collection[str] | None = None
) -> list[Hit]:
    """The entities that fit, oldest first. `types` are the ones expected of a bare name."""
    if mention.entity_id and (bound := graph.current(mention.entity_id)):
        return [Hit(bound, "id")]
    if mention.selbst:
        return [Hit(graph.self_id(mention.selbst), "ich")]
    if mention.andere:
        return []
    if mention.link:
        return _by_link(graph, mention, mention.link, now)
    if not mention.name:
        return []
    hits = by_name(graph, mention.name, now, types)
    return hits if mention.typ == "person" or types else surely(graph, mention.name, hits)


def by_name(graph: Graph, name: str, now: datetime, types: Collection[str] | None) -> list[Hit]:
    found = [
        entity_id
        for entity_id in called(graph, name)
        if types is None or graph.typ(entity_id) in (*types, "sonstiges")
    ]
    # Whoever shares a name with the user means the other one: for themselves, they say "ich".
    found = [entity_id for entity_id in found if entity_id != graph.user] or found
    keys = keys_of(name)
    return [
        Hit(e, "name" if name_key(display_name(graph, e, now) or "") in keys else "alias")
        for e in found
    ]


def _by_link(graph: Graph, mention: Mention, link: Link, now: datetime) -> list[Hit]:
    relation = RELATIONS.get(link.beziehung)
    if relation is None or relation.objekt is None:
        return []
    anchors = [hit.entity_id for hit in resolve(graph, link.anker, now, relation.subjekte)]
    ties = [tie for anchor in anchors for tie in links.ties(graph, anchor, now)]
    linked = _oldest_first(graph, links.certain(ties, link, mention.genus))
    if mention.name is None:
        return [Hit(entity_id, "beziehung") for entity_id in linked]

    nameless = [entity_id for entity_id in linked if not display_name(graph, entity_id, now)]
    # Either of the two names of "meine Eltern" could be the nameless mother's.
    awaits_name = len(nameless) == 1 and links.role_of(link) not in roles.GROUPS
    # She holds what was said of "meine Mutter", so she goes before one of "meine Eltern".
    open_ties = [tie for tie in ties if not (awaits_name and links.is_of_group(tie))]
    possible = _oldest_first(graph, links.possible(open_ties, link))
    for name in filter(None, (mention.name, first_name(mention.name))):
        bearers = called(graph, name)
        if name != mention.name:
            # A surname may be news, but it must not contradict the one that is stored.
            bearers = [e for e in bearers if " " not in (display_name(graph, e, now) or "")]
        for group in (linked, possible):
            if found := [entity_id for entity_id in group if entity_id in bearers]:
                return [Hit(entity_id, "beziehung") for entity_id in found]

    if awaits_name:
        return [Hit(nameless[0], "beziehung")]
    taken = {graph.user, graph.character, *anchors, *(tie.entity_id for tie in ties)}
    namesakes = by_name(graph, mention.name, now, [relation.objekt])
    if relation.objekt not in ("person", "tier"):
        # One town can be both home and birthplace.
        return namesakes
    return [hit for hit in surely(graph, mention.name, namesakes) if hit.entity_id not in taken]


def surely(graph: Graph, name: str, hits: list[Hit]) -> list[Hit]:
    """One word is too little to take a contact for "meine Schwester Ida", or for "Pizza"."""
    return hits if " " in name else [h for h in hits if not is_only_a_contact(graph, h.entity_id)]


def _oldest_first(graph: Graph, ties: list[links.Tie]) -> list[UUID]:
    return sorted({tie.entity_id for tie in ties}, key=lambda e: graph.entities[e].nummer)
