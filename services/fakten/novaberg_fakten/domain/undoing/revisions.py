"""A turn's revisions, grouped into the changes that a user sees and that are undone as one."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from uuid import UUID

from novaberg_contracts.fakten import EntityRecord, FactRecord, Merge
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.writes import WriteZustand
from novaberg_fakten.domain.graph import Graph, ends

RecordT = TypeVar("RecordT", EntityRecord, FactRecord)

_CONFIRMED = frozenset({"gesagt", "turns", "herkunft", "quelle", "beleg", "rolle", "wort"})
"""The fields that change when a fact is merely stated again."""


@dataclass(frozen=True)
class Revision(Generic[RecordT]):
    before: RecordT | None
    """None if the turn made the record."""
    after: RecordT

    def earlier(self, current: RecordT) -> dict[str, Any]:
        """The former values of the fields that the turn changed, and no later one did."""
        return {
            name: value
            for name, value in self.before or ()
            if value != getattr(self.after, name) == getattr(current, name)
        }

    @property
    def only_confirms(self) -> bool:
        return self.before is not None and _is_same(self.before, self.after)


@dataclass(frozen=True)
class Revisions:
    turn: int
    entities: list[Revision[EntityRecord]] = field(default_factory=list)
    facts: list[Revision[FactRecord]] = field(default_factory=list)

    @property
    def merge(self) -> Merge | None:
        """The merge that was made, or taken back."""
        for each in self.entities:
            before = each.before and each.before.survivor
            if before != each.after.survivor and (survivor := each.after.survivor or before):
                return Merge(survivor=survivor, retired=each.after.id)
        return None

    def zustand(self, graph: Graph) -> WriteZustand:
        records: list[tuple[Any, Any]] = [
            *((each, graph.entities[each.after.id]) for each in self.entities),
            *((each, graph.facts[each.after.id]) for each in self.facts),
        ]
        # What a later message has stated again no longer rests on this turn alone.
        if all(_is_same(r.after, now) and (r.before or r.after == now) for r, now in records):
            return "gilt"
        is_back = all(_is_same(r.before, now) if r.before else now.nichtig for r, now in records)
        return "zurueckgenommen" if is_back else "ueberholt"


def changes_in(revisions: Revisions) -> list[Revisions]:
    """A new entity is in none: it goes when nothing is left that speaks of it."""
    merge, groups = revisions.merge, dict[Hashable, Revisions]()
    merged = {merge.survivor, merge.retired} if merge else set()
    facts = {each.after.id: each.after for each in revisions.facts}

    def group(key: Hashable) -> Revisions:
        return groups.setdefault(key, Revisions(revisions.turn))

    for entity in (each for each in revisions.entities if each.before):
        key = merge if entity.after.id in merged else (entity.after.id, "heisst")
        group(key).entities.append(entity)
    for each in revisions.facts:
        fact = each.after
        if not merged.isdisjoint(ends(fact)) and (each.before or fact.beziehung == "wird_genannt"):
            group(merge).facts.append(each)
        else:
            successor = facts.get(fact.nachfolger or fact.id, fact)
            group(_slot(successor)).facts.append(each)
    return list(groups.values())


def _slot(fact: FactRecord) -> tuple[UUID | str | None, ...]:
    relation = RELATIONS[fact.beziehung]
    if relation.einzeln:
        return fact.subjekt, fact.beziehung
    kind = min(fact.beziehung, relation.gegenteil or fact.beziehung)
    return fact.subjekt, kind, fact.objekt or fact.wert


def _is_same(one: EntityRecord | FactRecord, other: EntityRecord | FactRecord) -> bool:
    return all(value == getattr(other, name) for name, value in one if name not in _CONFIRMED)
