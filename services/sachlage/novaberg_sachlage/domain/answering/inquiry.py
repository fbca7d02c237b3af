"""One question, with all that was read for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from novaberg_contracts.auftraege import Notes
from novaberg_contracts.briefing import Property
from novaberg_contracts.derivation import Question
from novaberg_contracts.fakten import Entity, Fact, Facts
from novaberg_contracts.timeline import Entries
from novaberg_sachlage.domain.answering.facts import ends, facts_of, same_value, value_of
from novaberg_sachlage.domain.answering.knowledge import Knowledge
from novaberg_sachlage.domain.answering.lookups import lookups_for, subjects
from novaberg_sachlage.domain.reference.binding import Resolution
from novaberg_sachlage.domain.reference.mentions import label
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import names_all
from novaberg_sachlage.domain.writing.properties import as_property, bearers


@dataclass(frozen=True)
class Inquiry:
    frage: Question
    turn: Turn
    resolution: Resolution
    knowledge: Knowledge

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        return subjects(self.frage, self.resolution)

    @cached_property
    def _answers(self) -> list[object]:
        return [self.knowledge.get(q) for q in lookups_for(self.frage, self.turn, self.resolution)]

    @property
    def has_failed(self) -> bool:
        mappen = (self.knowledge.mappe(entity.id) for entity in self.entities)
        return self.resolution.failed or None in (*self._answers, *mappen)

    def found(self, kind: type[Facts | Entries | Notes], field: str) -> list[Any]:
        return [item for a in self._answers if isinstance(a, kind) for item in getattr(a, field)]

    def direct(self) -> list[Fact]:
        """Every fact of the subjects that holds now or will."""
        facts = (f for e in self.entities for f in self.knowledge.facts(e.id) if e.id in ends(f))
        return [f for f in {f.id: f for f in facts}.values() if f.zustand != "vorbei"]

    def values(self, *wanted: str) -> list[Fact]:
        facts = [f for e in self.entities for f in facts_of(self.direct(), e.id, wanted)]
        rolle = self.frage.rolle
        return [f for f in facts if not rolle or same_value(f.rolle or f.beziehung, rolle)]

    def is_named(self, fact: Fact) -> bool:
        """Whether the fact has the object or value that the question names."""
        objekt = self.frage.objekt
        if objekt and ends(fact) & {m.entity.id for m in self.resolution.of(objekt)}:
            return True
        named = self.frage.wert or (objekt and objekt.name)
        side = self.entities[0].id if self.entities else None
        return bool(named and same_value(value_of(fact, side), named))

    def properties(self) -> list[Property]:
        keys = bearers(self.frage.subjekt, self.entities)
        return [as_property(p) for p in self.knowledge.properties if p.traeger in keys]

    def concerns_subject(self, text: str) -> bool:
        subjekt = self.frage.subjekt
        if subjekt is None or subjekt.selbst:
            return True
        names = [label(subjekt), *(entity.name or "" for entity in self.entities)]
        names += [entity.link.wort or "" for entity in self.entities if entity.link]
        return any(names_all(text, name) for name in names)
