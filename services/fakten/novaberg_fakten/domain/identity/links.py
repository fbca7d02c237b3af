"""Reading the links between entities, forwards and backwards."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.triples import Genus, Link
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.validity import holds
from novaberg_german.text.names import fold


@dataclass(frozen=True)
class Tie:
    """A link as seen from its anchor: who is at the other end, in which role, by which word."""

    entity_id: UUID
    role: roles.Role
    word: str | None
    fact: FactRecord


def ties(graph: Graph, anchor: UUID, now: datetime) -> list[Tie]:
    found = []
    for fact in graph.around(anchor):
        if fact.objekt is None or not holds(fact, now):
            continue
        word = fact.rolle or fact.wort or _species(graph, fact)
        if fact.subjekt == anchor:
            found.append(Tie(fact.objekt, roles.forward(fact.beziehung, word), word, fact))
        elif role := roles.backward(fact.beziehung, word):
            called = _roles_given(graph, fact.subjekt, now)
            found.append(Tie(fact.subjekt, roles.gendered(role, called), None, fact))
    return found


def _roles_given(graph: Graph, entity_id: UUID, now: datetime) -> Iterator[tuple[roles.Role, str]]:
    """How the user has described someone, and by which word."""
    for fact in graph.around(entity_id):
        if fact.objekt == entity_id and holds(fact, now):
            word = fact.rolle or fact.wort or ""
            yield roles.forward(fact.beziehung, word), word


def is_of_group(tie: Tie) -> bool:
    """A link that is only read backwards has a group's role too, but no word."""
    return tie.role in roles.GROUPS and tie.word is not None


def role_of(link: Link) -> roles.Role:
    return roles.forward(link.beziehung, link.rolle or link.wort)


def certain(all_ties: list[Tie], link: Link, genus: Genus | None) -> list[Tie]:
    """The ties that the relation form describes even without a name."""
    role, word = role_of(link), link.rolle or link.wort
    found = [t for t in all_ties if roles.within(t.role, role) and _gender_fits(t, word, genus)]
    if not found and fold(link.wort) in ("freund", "freundin"):
        # "Meine Freundin" is a friend or a partner, and a reader can only guess which.
        found = [
            tie
            for tie in all_ties
            if tie.role in (("freund",), ("partner",)) and _gender_fits(tie, word, "m")
        ]
    if role[0] == "haustier" and len(role) > 1:
        # Kater and Katze are one species, but tell two cats apart.
        return [tie for tie in found if fold(tie.fact.wort or "") == fold(link.wort)] or found
    return found


def possible(all_ties: list[Tie], link: Link) -> list[Tie]:
    """The ties that the relation form may describe: a name has to settle it."""
    role = role_of(link)
    close = {"freund", "partner"}
    return [
        tie
        for tie in all_ties
        if roles.compatible(tie.role, role) or {tie.role[0], role[0]} == close
    ]


def _gender_fits(tie: Tie, word: str, genus: Genus | None) -> bool:
    """A masculine word also serves as the plural, so it excludes only with its article."""
    if not tie.word or not word or tie.role[0] in ("haustier", "kind", "eltern", "geschwister"):
        return True
    if roles.is_feminine(word):
        return roles.is_feminine(tie.word)
    return genus != "m" or not roles.is_feminine(tie.word)


def _species(graph: Graph, fact: FactRecord) -> str | None:
    if fact.beziehung != "hat_haustier" or fact.objekt is None:
        return None
    klasse = graph.active(fact.objekt, "ist_ein")
    return klasse.wert if klasse else None
