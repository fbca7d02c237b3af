"""One pair's entities and facts, indexed for reading."""

from collections.abc import Iterable
from copy import copy
from typing import Literal, Self, cast
from uuid import UUID, uuid5

from novaberg_contracts.fakten import EntityRecord, FactRecord
from novaberg_contracts.relations import EntityType
from novaberg_fakten.domain.validity import is_active
from novaberg_german.text.names import name_key

NAMING = ("heisst", "wird_genannt")


class Graph:
    """Nothing in it belongs to another pair, so no rule can reach across pairs."""

    def __init__(self, pair: str) -> None:
        self.epoche: UUID | None = None
        self.stand = 0
        self.entities: dict[UUID, EntityRecord] = {}
        self.facts: dict[UUID, FactRecord] = {}
        self._around: dict[UUID, dict[UUID, FactRecord]] = {}
        self._ever_called: dict[str, frozenset[UUID]] = {}
        self._own: set[UUID] = set()
        # These two exist before anything is stored, so their ids follow from the pair.
        self.user = uuid5(UUID(pair), "user")
        self.character = uuid5(UUID(pair), "character")
        self.load(
            [
                EntityRecord(id=self.user, nummer=0, selbst="user"),
                EntityRecord(id=self.character, nummer=1, selbst="character"),
            ],
            [],
        )

    def fork(self) -> Self:
        """A copy to change. It shares an entity's index until it writes to that entity."""
        fork = copy(self)
        fork.entities, fork.facts = self.entities.copy(), self.facts.copy()
        fork._around, fork._ever_called = self._around.copy(), self._ever_called.copy()
        fork._own = set()
        return fork

    def load(self, entities: Iterable[EntityRecord], facts: Iterable[FactRecord]) -> None:
        """Add records, or replace those with the same id."""
        for entity in entities:
            self.entities[entity.id] = entity
            for name in filter(None, (entity.name, *entity.aliase)):
                self._index_name(name, entity.id)
        for fact in facts:
            if (old := self.facts.get(fact.id)) and ends(old) != ends(fact):
                for entity_id in ends(old):
                    self._writable(entity_id).pop(fact.id, None)
            self.facts[fact.id] = fact
            for entity_id in ends(fact):
                self._writable(entity_id)[fact.id] = fact
            if fact.beziehung in NAMING and fact.wert:
                self._index_name(fact.wert, fact.subjekt)

    def self_id(self, selbst: Literal["user", "character"]) -> UUID:
        return self.user if selbst == "user" else self.character

    def is_self(self, entity_id: UUID | None) -> bool:
        return entity_id in (self.user, self.character)

    def current(self, entity_id: UUID) -> UUID | None:
        """The entity itself, its survivor after a merge, or None if this pair has no such id."""
        entity = self.entities.get(entity_id)
        while entity and entity.survivor:
            entity = self.entities[entity.survivor]
        return entity.id if entity else None

    def around(self, entity_id: UUID) -> Iterable[FactRecord]:
        """Every record with the entity at either end, void ones included."""
        return self._around.get(entity_id, {}).values()

    def about(self, subjekt: UUID, *beziehungen: str) -> list[FactRecord]:
        """The subject's facts of these relations, present or past."""
        return [
            fact
            for fact in self.around(subjekt)
            if fact.beziehung in beziehungen and not fact.nichtig and fact.subjekt == subjekt
        ]

    def active(self, subjekt: UUID, beziehung: str) -> FactRecord | None:
        return next(filter(is_active, self.about(subjekt, beziehung)), None)

    def typ(self, entity_id: UUID) -> EntityType:
        if self.entities[entity_id].selbst:
            return "person"
        fact = self.active(entity_id, "typ")
        return cast(EntityType, fact.wert) if fact else "sonstiges"

    def ever_called(self, key: str) -> frozenset[UUID]:
        """The entities that may go by this key. A name that was taken back stays in here."""
        return self._ever_called.get(key, frozenset())

    def _index_name(self, name: str, entity_id: UUID) -> None:
        key = name_key(name)
        for part in {key, key.partition(" ")[0]}:
            self._ever_called[part] = self.ever_called(part) | {entity_id}

    def _writable(self, entity_id: UUID) -> dict[UUID, FactRecord]:
        if entity_id not in self._own:
            self._own.add(entity_id)
            self._around[entity_id] = self._around.get(entity_id, {}).copy()
        return self._around[entity_id]


def ends(fact: FactRecord) -> tuple[UUID, ...]:
    return (fact.subjekt, fact.objekt) if fact.objekt else (fact.subjekt,)
