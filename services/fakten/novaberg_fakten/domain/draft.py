"""A decision in the making. Either all of it becomes an event, or none of it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from novaberg_contracts.fakten import EntityRecord, FactRecord, GraphChanged, TurnsForgotten
from novaberg_contracts.relations import Herkunft
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.tuning import Tuning

ChangeT = TypeVar("ChangeT", bound=GraphChanged)


@dataclass(frozen=True)
class Moment:
    """When an order is carried out, and where its new ids come from."""

    turn: int
    now: datetime
    new_id: Callable[[], UUID]
    tuning: Tuning


@dataclass(frozen=True)
class Source:
    """Who said something, in which turn and in which words."""

    herkunft: Herkunft
    turn: int
    beleg: str = ""
    quelle: str | None = None


class Rejected(Exception):
    """The triple is dropped, and with it all that its draft holds."""

    def __init__(self, grund: str) -> None:
        super().__init__(grund)
        self.grund = grund


class Draft:
    """Writes go to a fork of the graph, so that each rule sees what the one before it did."""

    def __init__(self, base: Graph, moment: Moment) -> None:
        self.base, self.graph = base, base.fork()
        self.turn, self.now, self._new_id = moment.turn, moment.now, moment.new_id
        self.tuning = moment.tuning
        self._entities: dict[UUID, EntityRecord] = {}
        self._facts: dict[UUID, FactRecord] = {}

    def trial(self) -> "Draft":
        """A draft on top of this one, to try something and throw it away."""
        return Draft(self.graph, Moment(self.turn, self.now, self._new_id, self.tuning))

    def new_entity(self, name: str | None) -> UUID:
        nummer = len(self.graph.entities)
        entity = EntityRecord(id=self._new_id(), nummer=nummer, name=name, turn=self.turn)
        self._put_entity(entity)
        return entity.id

    def given_entity(self, entity_id: UUID, turn: int) -> UUID:
        """An imported contact, whose id the calendar has too."""
        self._put_entity(EntityRecord(id=entity_id, nummer=len(self.graph.entities), turn=turn))
        return entity_id

    def change_entity(self, entity_id: UUID, **changes: Any) -> None:
        self._put_entity(self.graph.entities[entity_id].model_copy(update=changes))

    def propose(self, source: Source, subjekt: UUID, beziehung: str, **fields: Any) -> FactRecord:
        """A fact that holds from now on. It is not part of the draft until it is added."""
        return FactRecord(
            id=self._new_id(),
            nummer=0,
            subjekt=subjekt,
            beziehung=beziehung,
            herkunft=source.herkunft,
            quelle=source.quelle,
            beleg=source.beleg,
            turns=(source.turn,),
            gesagt=self.now,
            geschrieben=self.now,
            gilt_ab=self.now,
            **fields,
        )

    def add(self, fact: FactRecord) -> FactRecord:
        return self._put_fact(fact.model_copy(update={"nummer": len(self.graph.facts)}))

    def change(self, fact: FactRecord, **changes: Any) -> FactRecord:
        """Change the draft's current version of the fact, however old the one passed is."""
        return self._put_fact(self.graph.facts[fact.id].model_copy(update=changes))

    def closed(self) -> list[FactRecord]:
        """The stored facts that this draft has ended sooner than before, or made void."""
        return [
            fact
            for fact in self._facts.values()
            if fact.id in self.base.facts and _closes(self.base.facts[fact.id], fact)
        ]

    def conclude(self, kind: type[ChangeT]) -> ChangeT | None:
        """The event that records the draft, or None if it changes nothing."""
        entities = [e for e in self._entities.values() if e != self.base.entities.get(e.id)]
        facts = [f for f in self._facts.values() if f != self.base.facts.get(f.id)]
        if not entities and not facts:
            return None
        epoche, stand = self.base.epoche or self._new_id(), self.base.stand + 1
        self.graph.epoche, self.graph.stand = epoche, stand
        forgets = kind is TurnsForgotten or any(f.nichtig == "widerrufen" for f in facts)
        return kind(
            epoche=epoche,
            stand=stand,
            entities=tuple(entities),
            facts=tuple(facts),
            undoable=not forgets,
        )

    def _put_entity(self, entity: EntityRecord) -> None:
        self._entities[entity.id] = entity
        self.graph.load([entity], [])

    def _put_fact(self, fact: FactRecord) -> FactRecord:
        self._facts[fact.id] = fact
        self.graph.load([], [fact])
        return fact


def _closes(before: FactRecord, after: FactRecord) -> bool:
    if after.nichtig or after.gilt_bis is None:
        return after.nichtig is not None and after.nichtig != before.nichtig
    return after.geschlossen_turn != before.geschlossen_turn or before.gilt_bis is None
