"""Reading facts from one entity's side."""

from collections.abc import Collection, Iterable
from uuid import UUID

from novaberg_contracts.fakten import Fact
from novaberg_contracts.relations import RELATIONS
from novaberg_sachlage.domain.words import names_all

_PARENTS = ("hat_mutter", "hat_vater")


def value_of(fact: Fact, side: UUID | None = None) -> str:
    """The value, or the name at the end that is not `side`."""
    if fact.objekt is None:
        return fact.wert or ""
    other = fact.subjekt if fact.objekt.id == side else fact.objekt
    return other.name or other.anzeige


def ends(fact: Fact) -> set[UUID]:
    return {fact.subjekt.id, fact.objekt.id} if fact.objekt else {fact.subjekt.id}


def facts_of(facts: Iterable[Fact], entity_id: UUID, relations: Collection[str]) -> list[Fact]:
    """Those that give the entity a value for one of the relations, read from either end."""

    def applies(fact: Fact) -> bool:
        if fact.subjekt.id == entity_id:
            return fact.beziehung in relations
        if entity_id not in ends(fact):
            return False
        if fact.beziehung in _PARENTS:
            return "hat_kind" in relations
        return fact.beziehung in relations and RELATIONS[fact.beziehung].symmetrisch

    return list(filter(applies, facts))


def same_value(stored: str, named: str) -> bool:
    """Whether both may name one thing, as "TU Berlin" and "die TU" do."""
    return names_all(stored, named) or names_all(named, stored)
