"""The reads other than the Mappe. None of them shows a forgotten fact."""

import re
from collections.abc import Iterable
from datetime import datetime

from novaberg_contracts import fakten
from novaberg_contracts.fakten import Entities, FactRecord, Facts, KnownName, KnownNames, Resolved
from novaberg_contracts.relations import LOOKALIKES, RELATIONS
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain.changing.forgetting import is_forgotten
from novaberg_fakten.domain.checking.evidence import same_value
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity.aliases import called, is_only_a_contact, keys_of, names
from novaberg_fakten.domain.identity.resolution import Hit, resolve
from novaberg_fakten.domain.validity import world_order, zustand
from novaberg_fakten.domain.views.reader import Reader
from novaberg_german.text.names import fold
from novaberg_german.text.words import LETTER

_WORD = re.compile(rf"{LETTER}+(?:[-'’.&]{LETTER}+)*|&")
_LONGEST_NAME = 6
_PLACES = {beziehung: place for place, beziehung in enumerate(RELATIONS)}


def find(reader: Reader, query: fakten.FindFacts) -> Facts:
    """By id, a fact is found in any state but void; otherwise only if it holds now or will."""
    graph, now = reader.graph, reader.now
    facts: Iterable[FactRecord] = graph.facts.values()
    if query.ids:
        facts = [f for i in query.ids if (f := graph.facts.get(i)) and not f.nichtig]
    else:
        facts = [fact for fact in facts if zustand(fact, now) != "vorbei"]
        facts = [fact for fact in facts if fact.beziehung != "typ" or query.beziehung == "typ"]
    if query.beziehung:
        facts = [fact for fact in facts if fact.beziehung == query.beziehung]
    if query.objekt_id:
        objekt = graph.current(query.objekt_id) or query.objekt_id
        facts = [f for f in facts if f.objekt == objekt or (_symmetric(f) and f.subjekt == objekt)]
    if query.wert:
        bearers = called(graph, query.wert)
        facts = [f for f in facts if f.objekt in bearers or same_value(f.wert or "", query.wert)]
    return _page(reader, facts, 0, query.limit)


def history(reader: Reader, query: fakten.ReadHistory) -> Facts:
    graph = reader.graph
    entity_id = graph.current(query.entity_id) or query.entity_id
    listed = (None, "irrtum", "entfallen") if query.audit else (None,)
    facts = [
        fact
        for fact in graph.around(entity_id)
        if fact.beziehung == query.beziehung
        and fact.nichtig in listed
        and (fact.subjekt == entity_id or _symmetric(fact))
    ]
    return Facts(facts=tuple(map(reader.fact, sorted(facts, key=world_order))))


def list_facts(reader: Reader, query: fakten.ListFacts) -> Facts:
    graph, now = reader.graph, reader.now
    current = (fact for fact in graph.facts.values() if zustand(fact, now) != "vorbei")
    return _page(reader, current, query.offset, query.limit)


def facts_about(reader: Reader, query: fakten.ListFactsAbout) -> Facts:
    graph, now = reader.graph, reader.now
    entity_id = graph.current(query.entity_id) or query.entity_id
    facts = [f for f in graph.around(entity_id) if not f.nichtig and f.beziehung != "typ"]
    facts.sort(
        key=lambda f: (
            zustand(f, now) == "vorbei",
            f.subjekt != entity_id,
            _PLACES[f.beziehung],
            f.nummer,
        )
    )
    rest = facts[query.offset :]
    return Facts(facts=tuple(map(reader.fact, rest[: query.limit])), more=len(rest) > query.limit)


def list_entities(reader: Reader, query: fakten.ListEntities) -> Entities:
    graph = reader.graph
    known = [e for e in graph.entities.values() if not e.survivor and not is_forgotten(graph, e.id)]
    if wanted := fold(query.suche.strip()):
        known = [e for e in known if any(wanted in fold(w) for w in _words(reader.entity(e.id)))]
    rest = sorted(known, key=lambda entity: entity.nummer)[query.offset :]
    page = tuple(reader.entity(entity.id) for entity in rest[: query.limit])
    return Entities(entities=page, more=len(rest) > query.limit)


def resolve_all(reader: Reader, query: fakten.Resolve) -> Resolved:
    graph, now = reader.graph, reader.now
    return Resolved(
        matches=tuple(tuple(map(reader.match, _hits(graph, m, now))) for m in query.mentions)
    )


def find_names(reader: Reader, query: fakten.FindNames) -> KnownNames:
    """In the order of the text. Where a full name stands, its first name is not found too."""
    graph = reader.graph
    tokens = _WORD.findall(query.text)
    found: dict[tuple[str, object], KnownName] = {}
    start = 0
    while start < len(tokens):
        phrase = _longest_name(graph, tokens[start : start + _LONGEST_NAME])
        for entity_id in called(graph, " ".join(phrase)) if phrase else ():
            if len(phrase) == 1 and is_only_a_contact(graph, entity_id):
                # Among thousands of contacts, many a plain word is somebody's name.
                continue
            own = names(graph, entity_id)
            name = next(own[key] for key in keys_of(" ".join(phrase)) if key in own)
            found[name, entity_id] = KnownName(name=name, entity=reader.entity(entity_id))
        start += len(phrase) or 1
    return KnownNames(names=tuple(found.values()))


def _longest_name(graph: Graph, tokens: list[str]) -> list[str]:
    """Every name is indexed under its first word too, which rules out most words at once."""
    if not any(graph.ever_called(key) for key in keys_of(tokens[0])):
        return []
    phrases = (tokens[:length] for length in range(len(tokens), 0, -1))
    return next((phrase for phrase in phrases if called(graph, " ".join(phrase))), [])


def _hits(graph: Graph, mention: Mention, now: datetime) -> list[Hit]:
    # A first name alone finds a contact only where a person is expected.
    hits = resolve(graph, mention, now) or (
        [] if mention.typ else resolve(graph, mention, now, ["person"])
    )
    for group in LOOKALIKES:
        if mention.typ and mention.typ in group:
            hits = resolve(graph, mention, now, [mention.typ]) or resolve(
                graph, mention, now, group
            )
    return [hit for hit in hits if not is_forgotten(graph, hit.entity_id)]


def _words(entity: fakten.Entity) -> tuple[str, str]:
    return entity.anzeige, entity.link.wort if entity.link else ""


def _symmetric(fact: FactRecord) -> bool:
    return RELATIONS[fact.beziehung].symmetrisch


def _page(reader: Reader, facts: Iterable[FactRecord], offset: int, limit: int) -> Facts:
    rest = sorted(facts, key=lambda fact: fact.nummer)[offset:]
    return Facts(facts=tuple(map(reader.fact, rest[:limit])), more=len(rest) > limit)
