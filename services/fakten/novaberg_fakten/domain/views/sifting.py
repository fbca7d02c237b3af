"""The facts that a request to forget may concern. Mistakes count too, as the audit shows them."""

from collections.abc import Iterator
from uuid import UUID, uuid4

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.forgetting import KeptEntity, KeptFact, KeptFacts, SiftFacts
from novaberg_contracts.triples import Triple
from novaberg_fakten.domain.changing import decisions
from novaberg_fakten.domain.claims import Claim
from novaberg_fakten.domain.draft import Draft, Moment, Source
from novaberg_fakten.domain.graph import NAMING, ends
from novaberg_fakten.domain.identity import links
from novaberg_fakten.domain.identity.aliases import called, display_name, names
from novaberg_fakten.domain.identity.cast import Cast
from novaberg_fakten.domain.views.reader import Reader
from novaberg_german.forgetting.clues import holds_any, role_clue

_KIN = (
    "hat_mutter",
    "hat_vater",
    "hat_schwester",
    "hat_bruder",
    "hat_kind",
    "hat_verwandte",
    "hat_partner",
    "verheiratet_mit",
)


def sift(reader: Reader, query: SiftFacts) -> KeptFacts:
    graph, sieve = reader.graph, query.sieve
    named = {found for tripel in query.tripel for found in _meant_by(reader, tripel)}
    ids, turns = {graph.current(each) or each for each in sieve.ids} | named, set(sieve.turns)
    labels = {entity_id: _label(reader, entity_id) for entity_id in graph.entities}

    def is_caught(fact: FactRecord) -> bool:
        if not (ids.isdisjoint((fact.id, *ends(fact))) and turns.isdisjoint(fact.turns)):
            return True
        return holds_any(
            " ".join((*map(labels.__getitem__, ends(fact)), fact.wert or "")), sieve.clues
        )

    facts = [
        KeptFact(
            id=fact.id,
            subjekt=labels[fact.subjekt] if fact.subjekt != graph.user else "",
            wert=labels[fact.objekt] if fact.objekt else fact.wert or "",
            ends=ends(fact),
            turns=fact.turns,
            beleg=fact.beleg,
            is_name=fact.beziehung in NAMING,
            is_named=fact.id in named,
        )
        for fact in graph.facts.values()
        if fact.nichtig != "widerrufen" and fact.beziehung != "typ" and is_caught(fact)
    ]
    facts += [
        KeptFact(id=e.id, subjekt="", wert=e.name, ends=(), turns=(e.turn,), is_named=True)
        for e in graph.entities.values()
        if e.name and e.id in named
    ]
    involved = {*ids, *(end for fact in facts for end in fact.ends)}
    involved |= {
        entity.id
        for entity in graph.entities.values()
        if entity.turn in turns or holds_any(labels[entity.id], sieve.clues)
    }
    entities = (e for e in graph.entities.values() if e.id in involved and not e.survivor)
    return KeptFacts(
        facts=tuple(facts), entities=tuple(_kept(reader, e.id, labels[e.id]) for e in entities)
    )


def _meant_by(reader: Reader, tripel: Triple) -> Iterator[UUID]:
    """What the triple would strike, tried on a draft that is thrown away."""
    graph, source = reader.graph, Source("mensch", 0)
    draft = Draft(graph, Moment(0, reader.now, uuid4, reader.tuning))
    result = decisions.decide(Cast(draft, source, {}), Claim(tripel, source), graph)
    for fact in result.geschlossen:
        if fact.nichtig == "widerrufen":
            yield fact.id
    if result.ausgang in decisions.KEPT and tripel.beziehung == "heisst":
        # The name that an entity came with is no fact yet.
        made = (fact for fact in draft.graph.facts.values() if fact.id not in graph.facts)
        yield from (fact.subjekt for fact in made if fact.nichtig == "widerrufen")


def _label(reader: Reader, entity_id: UUID) -> str:
    entity = reader.entity(entity_id)
    if entity.selbst:
        return ""
    link = entity.link if entity.typ in ("person", "tier") else None
    role = link.wort if link and link.anker.selbst == "user" else ""
    return " ".join(filter(None, (role, *names(reader.graph, entity_id).values())))


def _kept(reader: Reader, entity_id: UUID, label: str) -> KeptEntity:
    graph = reader.graph
    own = list(names(graph, entity_id).values())
    unique = [name for name in own if called(graph, name) == [entity_id]]
    return KeptEntity(
        id=entity_id,
        turn=graph.entities[entity_id].turn,
        is_person=graph.typ(entity_id) in ("person", "tier"),
        is_self=graph.is_self(entity_id),
        label=label,
        name=display_name(graph, entity_id, reader.now),
        names=tuple(unique),
        role=_sole_role(reader, entity_id),
    )


def _sole_role(reader: Reader, entity_id: UUID) -> str | None:
    ties = links.ties(reader.graph, reader.graph.user, reader.now)
    kin = [(tie.entity_id, tie.word) for tie in ties if tie.word and tie.fact.beziehung in _KIN]
    for word in (word for holder, word in kin if holder == entity_id):
        if {holder for holder, other in kin if role_clue(other) == role_clue(word)} == {entity_id}:
            return word
    return None
