"""Takes out of a record's earlier versions what a forgetting took out of it."""

from uuid import UUID

from novaberg_contracts import Envelope, Event
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.fakten import (
    EntityRecord,
    EvidenceWithheld,
    FactRecord,
    GraphChanged,
    TurnsForgotten,
)

_WORDS = ("wert", "beleg", "rolle", "wort", "quelle")


class GraphEraser(Eraser):
    """A forgetting writes whole records, so the rows never depend on the versions before it."""

    def __init__(self) -> None:
        self._facts: dict[UUID, tuple[int, FactRecord]] = {}
        self._entities: dict[UUID, tuple[int, EntityRecord]] = {}
        """As the last forgetting left each, with the `stand` of that."""

    def learn(self, envelope: Envelope) -> None:
        if isinstance(change := envelope.data, TurnsForgotten | EvidenceWithheld):
            self._facts |= {fact.id: (change.stand, fact) for fact in change.facts}
            self._entities |= {entity.id: (change.stand, entity) for entity in change.entities}

    def clean(self, envelope: Envelope) -> Event | None:
        if not isinstance(change := envelope.data, GraphChanged):
            return change
        facts = tuple(self._fact(fact, change.stand) for fact in change.facts)
        entities = tuple(self._entity(entity, change.stand) for entity in change.entities)
        return change.model_copy(update={"facts": facts, "entities": entities})

    def _fact(self, fact: FactRecord, stand: int) -> FactRecord:
        since, left = self._facts.get(fact.id, (0, fact))
        if stand >= since:
            return fact
        # The past must not show a revoked fact either.
        fields = (*_WORDS, "nichtig") if left.nichtig == "widerrufen" else ("beleg",)
        return fact.model_copy(update={name: getattr(left, name) for name in fields})

    def _entity(self, entity: EntityRecord, stand: int) -> EntityRecord:
        since, left = self._entities.get(entity.id, (0, entity))
        if stand >= since:
            return entity
        return entity.model_copy(update={"name": left.name, "aliase": left.aliase})
