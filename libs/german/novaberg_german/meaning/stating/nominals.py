"""What noun phrases take for granted: "mein Job bei Zeiss", "ihr Asthma", "Jan, ein Arzt,"."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.cues import cue_list
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.reference.kinship import modified
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating import fillers
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.meaning.stating.slots import claims_from
from novaberg_german.meaning.tables import Words, whole_word
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.text.names import fold


class NounFrame(BaseModel, frozen=True, extra="forbid"):
    beziehung: str
    nouns: Words
    slot: Words
    filler: str


_FRAMES = [NounFrame(beziehung=n, **row) for n, r in RELATIONS.items() for row in r.noun_frame]
_NOUNS = frozenset(fold(noun) for frame in _FRAMES for noun in frame.nouns)


def nominal_claims(scene: Scene) -> list[Assertion]:
    """They hold whatever the clause says of them, unless it says that they are over."""
    clause = scene.clause
    owned = [
        claim
        for phrase in (member for whole in clause.phrases for member in whole.members)
        if not (modified(phrase.modifiers, "earlier") or modified(phrase.modifiers, "unsettled"))
        for owner in scene.owners(phrase)
        if owner.is_someone
        for claim in (*_framed(scene, owner, phrase), *_condition(owner, phrase))
    ]
    if _is_ending(scene):
        done = clause.tense != "present" or (clause.predicate == "sein" or clause.passive)
        certain = done and not clause.negated and clause.modal in {None, "müssen"}
        return [replace(claim, modus="ende") for claim in owned] if certain else []
    current = clause.tense == "present" or clause.predicate == "werden"
    return [*(owned if current else ()), *_apposed(scene)]


def _is_ending(scene: Scene) -> bool:
    if scene.clause.predicate == "sein":
        return not cue_list("memory.gone").isdisjoint(scene.clause.adverbs)
    return scene.clause.predicate in cue_list("memory.ending_verbs")


def _framed(scene: Scene, owner: Referent, phrase: Phrase) -> Iterator[Assertion]:
    if (key := whole_word(phrase.head, _NOUNS)) is None:
        return
    for frame in (frame for frame in _FRAMES if key in map(fold, frame.nouns)):
        attached = scene.following(phrase, *frame.slot)
        yield from claims_from(scene, owner, frame.beziehung, frame.filler, attached)


def _condition(owner: Referent, phrase: Phrase) -> Iterator[Assertion]:
    if allergen := fillers.allergy(phrase):
        yield Assertion(owner, "hat_allergie", wert=allergen)
    elif nouns.listed_class(phrase.head) == "illness" and not nouns.is_ambiguous(phrase.head):
        yield Assertion(owner, "hat_erkrankung", wert=phrase.head)


def _apposed(scene: Scene) -> Iterator[Assertion]:
    """An occupation or trait that a comma or a bracket sets off after the subject."""
    subject = scene.clause.subject
    people = [person for person in scene.subjects[:1] if person.typ in {"person", None}]
    if subject is None or subject.kind == "pronoun" or not people:
        return
    for phrase in (*subject.conjuncts[:1], *scene.clause.objects[:1]):
        set_off = scene.text[subject.end : phrase.start].strip() in {",", "("}
        job, trait = fillers.occupation(phrase), nouns.trait(phrase.head)
        if set_off and not phrase.negated and (stated := trait or (job and ("arbeitet_als", job))):
            yield Assertion(people[0], stated[0], wert=stated[1])
