"""People from the user's contacts, and those among them whom she may know already."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from novaberg_contracts.imports import Contact, Relative
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Link, Mention
from novaberg_fakten.domain.changing.forgetting import is_forgotten
from novaberg_fakten.domain.changing.refinement import state_exactly
from novaberg_fakten.domain.changing.supersession import establish
from novaberg_fakten.domain.draft import Draft, Rejected, Source
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity.aliases import (
    display_name,
    first_name,
    is_only_a_contact,
    names,
)
from novaberg_fakten.domain.identity.cast import words_of
from novaberg_fakten.domain.identity.entity_types import fill_type
from novaberg_fakten.domain.identity.naming import make_name_a_fact
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.text.names import name_key


def enter(draft: Draft, contact: Contact) -> None:
    """A card adds to what the user has told, and replaces none of it."""
    if contact.entity_id is None:
        return
    source = Source("mensch", contact.turn)
    person = _person(draft, contact.entity_id, contact.name, source)
    shown = display_name(draft.graph, person, draft.now)
    if shown in contact.fruehere and name_key(contact.name) not in names(draft.graph, person):
        make_name_a_fact(draft, person, source)
        establish(draft, draft.propose(source, person, "heisst", wert=contact.name))
    for name in contact.spitznamen:
        if name_key(name) not in names(draft.graph, person):
            establish(draft, draft.propose(source, person, "wird_genannt", wert=name))
    for relative in contact.relatives:
        with suppress(Rejected):
            _relate(draft, person, relative, Source("mensch", contact.turn, relative.beleg))


def lookalikes(graph: Graph, now: datetime) -> Iterator[tuple[UUID, UUID]]:
    """A contact, and the user or someone spoken of whose name fits theirs."""

    def fits(one: UUID, other: UUID) -> bool:
        return name_key(display_name(graph, one, now) or "") in names(graph, other)

    for known in graph.entities.values():
        if known.selbst == "character" or known.survivor or is_only_a_contact(graph, known.id):
            continue
        if graph.typ(known.id) != "person" or is_forgotten(graph, known.id):
            continue
        namesakes = {other for key in names(graph, known.id) for other in graph.ever_called(key)}
        for other in sorted(namesakes, key=lambda each: graph.entities[each].nummer):
            is_open = is_only_a_contact(graph, other) and not graph.entities[other].survivor
            if is_open and (fits(known.id, other) or fits(other, known.id)):
                yield other, known.id


def _fits(graph: Graph, entity_id: UUID, name: str, now: datetime) -> bool:
    """The sister Mira, of whom the user has told, is not made a second one by her surname."""
    known = name_key(display_name(graph, entity_id, now) or "")
    return known == name_key(first_name(name) or "") and not is_only_a_contact(graph, entity_id)


def _person(draft: Draft, entity_id: UUID, name: str, source: Source) -> UUID:
    """The name is a fact of the card, so that the person stays for as long as the card does."""
    person = draft.graph.current(entity_id) or draft.given_entity(entity_id, source.turn)
    if name_key(display_name(draft.graph, person, draft.now) or name) == name_key(name):
        establish(draft, draft.propose(source, person, "heisst", wert=name))
    fill_type(draft, person, "person", source)
    return person


def _relate(draft: Draft, person: UUID, relative: Relative, source: Source) -> None:
    word = link_word(relative.wort)
    if word is None or word.typ != "person" or word.inflected:
        return
    if RELATIONS[word.beziehung].einzeln and draft.graph.active(person, word.beziehung):
        return
    told = (fact.objekt for fact in draft.graph.about(person, word.beziehung) if fact.objekt)
    if any(_fits(draft.graph, each, relative.name, draft.now) for each in told):
        return
    other = _person(draft, relative.id, relative.name, Source("mensch", source.turn))
    link = Link(anker=Mention(), beziehung=word.beziehung, rolle=word.rolle, wort=word.wort)
    if other != person:
        fact = draft.propose(source, person, word.beziehung, objekt=other, **words_of(link))
        state_exactly(draft, fact)
