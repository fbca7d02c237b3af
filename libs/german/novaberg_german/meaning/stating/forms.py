"""A profile in the manner of a form: "Name: Anna, Wohnort: Ulm, Schwester: Mira"."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.reference.proper_names import sure_place
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.naming import link_claims
from novaberg_german.meaning.stating.scene import Assertion, Scene, bare_text
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.syntax.lexicon import POSSESSIVES


def form_claims(scene: Scene) -> Iterator[Assertion]:
    phrases = scene.complements if scene.clause.predicate is None else []
    for field, entry in pairwise(phrases):
        if field.kind != "noun" or ":" not in scene.text[field.end : entry.start]:
            continue
        is_owned = field.owner is not None or field.determiner in POSSESSIVES
        for owner in scene.owners(field) if is_owned else [scene.discourse.user]:
            yield from _field(owner, field, _entries(scene, entry))


def _entries(scene: Scene, first: Phrase) -> list[Phrase]:
    """The phrases from this one up to the next field."""
    later = (phrase for phrase in scene.complements if phrase.start > first.start)
    return [first, *takewhile(lambda phrase: not scene.text.startswith(":", phrase.end), later)]


def _field(owner: Referent, field: Phrase, entries: list[Phrase]) -> Iterator[Assertion]:
    beziehung, word = nouns.attribute(field.head), link_word(field.head)
    if beziehung and RELATIONS[beziehung].objekt:
        towns = filter(None, map(sure_place, entries))
        yield from (Assertion(owner, beziehung, Referent(town, typ="ort")) for town in towns)
    elif beziehung:
        yield from (Assertion(owner, beziehung, wert=bare_text(entry)) for entry in entries)
    elif word and not word.inflected and entries[0].kind == "name":
        yield from link_claims(Referent(entries[0].name, owner, word, word.typ))
