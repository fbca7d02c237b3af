"""The people of an entry, and how they follow what `fakten` learns of them."""

from collections.abc import Sequence

from novaberg_contracts.fakten import Binding, Entity, Merge
from novaberg_contracts.timeline import Entry, PeopleLinked, Person
from novaberg_contracts.triples import Mention
from novaberg_german.text.names import name_key


def person_of(mention: Mention, entity: Entity | None = None) -> Person:
    """Someone without a name goes by their relation: "Schwester"."""
    link = mention.link or (entity and entity.link)
    relation = link and (link.wort or link.rolle)
    name = (entity and entity.name) or mention.name or relation or "jemand"
    return Person(name=name, entity_id=entity.id if entity else mention.entity_id)


def same_person(one: Person, other: Person) -> bool:
    if one.entity_id and other.entity_id:
        return one.entity_id == other.entity_id
    return name_key(one.name) == name_key(other.name)


def person_key(person: Person) -> str:
    """The key under which an entry is found for this person: the id, or else the name."""
    return str(person.entity_id) if person.entity_id else name_key(person.name)


def affected_keys(bindings: Sequence[Binding], merges: Sequence[Merge]) -> set[str]:
    names = {name for binding in bindings for name in _names(binding)}
    ids = [binding.entity.id for binding in bindings] + [merge.retired for merge in merges]
    return names | set(map(str, ids))


def relink(
    entry: Entry, bindings: Sequence[Binding], merges: Sequence[Merge]
) -> PeopleLinked | None:
    personen = tuple(dict.fromkeys(_linked(p, bindings, merges) for p in entry.personen))
    if personen == entry.personen:
        return None
    return PeopleLinked(entry=entry.model_copy(update={"personen": personen}))


def _linked(person: Person, bindings: Sequence[Binding], merges: Sequence[Merge]) -> Person:
    entity_id = person.entity_id
    if entity_id is None:
        meant = {b.entity.id for b in bindings if name_key(person.name) in _names(b)}
        entity_id = meant.pop() if len(meant) == 1 else None
    for merge in merges:
        entity_id = merge.survivor if entity_id == merge.retired else entity_id
    names = (b.entity.name for b in bindings if b.entity.id == entity_id and b.entity.name)
    return Person(name=next(names, person.name), entity_id=entity_id)


def _names(binding: Binding) -> set[str]:
    if binding.entity.selbst or binding.mention.andere:
        return set()
    names = (binding.entity.name, person_of(binding.mention).name)
    return {name_key(name) for name in names if name}
