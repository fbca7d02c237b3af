"""Fills a slot: from the phrases that stand in it, or from what a word in it points to."""

from collections.abc import Iterator
from itertools import pairwise

from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.reference.nouns import (
    is_nuisance,
    listed_class,
    noun_class,
)
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.fillers import FILLERS
from novaberg_german.meaning.stating.scene import Assertion, Scene
from novaberg_german.syntax.clauses import Phrase

THERE = ("da", "dort")
_DEMONSTRATIVES = frozenset({"das", "die", "den", "es"})


def filled(
    scene: Scene, subject: Referent, beziehung: str, filler: str, slot: tuple[str, ...]
) -> Iterator[Assertion]:
    """A claim for each phrase in the slot that the filler accepts."""
    phrases = scene.slot(*slot) or _pointed_to(scene, slot)
    if not (RELATIONS[beziehung].einzeln and _is_undecided(scene, phrases)):
        yield from claims_from(scene, subject, beziehung, filler, phrases)


def _is_undecided(scene: Scene, phrases: list[Phrase]) -> bool:
    """ "In Ulm oder Bonn" names no home, but may ask for one."""
    gaps = (scene.text[one.end : other.start] for one, other in pairwise(phrases))
    return not scene.clause.question and any("oder" in gap.lower().split() for gap in gaps)


def claims_from(
    scene: Scene, subject: Referent, beziehung: str, filler: str, phrases: list[Phrase]
) -> Iterator[Assertion]:
    typ = RELATIONS[beziehung].objekt
    for phrase in phrases:
        if filler == "person":
            others = [o for o in scene.who(phrase)[:1] if o is not subject and not o.is_character]
            people = [other for other in others if _may_be_person(other, phrase)]
            yield from (
                Assertion(subject, beziehung, other, denied=phrase.negated) for other in people
            )
        elif value := _fill(scene, phrase, filler):
            if beziehung == "mag" and is_nuisance(phrase.head) and not scene.clause.negated:
                continue
            named = Referent(_whole_name(scene, phrase, value), typ=typ, clauses=[scene.clause])
            objekt, wert = (named, None) if typ else (None, value)
            yield Assertion(subject, beziehung, objekt, wert, denied=phrase.negated)


def _may_be_person(referent: Referent, phrase: Phrase) -> bool:
    """One leaves Siemens or Paris, but whoever one is with is a person, whatever the name."""
    is_with = phrase.preposition == "mit" and referent.typ is None
    return is_with or (referent.is_someone and referent.typ != "tier")


def _fill(scene: Scene, phrase: Phrase, filler: str) -> str | None:
    """An institution with no name of its own goes by its town: "an der Uni in Köln"."""
    if value := FILLERS[filler](_antecedent(scene, phrase)):
        return value
    towns = [p for p in scene.following(phrase, "in", "zu") if p.kind == "name"]
    if (
        towns
        and phrase.kind == "noun"
        and filler in {"school", "campus"}
        and phrase.head != "Schule"
    ):
        return FILLERS[filler](phrase.model_copy(update={"name": towns[0].name}))
    return None


def _whole_name(scene: Scene, phrase: Phrase, name: str) -> str:
    """A name may go on in the next phrase: "Frankfurt am Main", "im Chor Harmonie"."""
    for after in scene.complements:
        adjacent = after.start - phrase.end == 1 and phrase.preposition and not phrase.name
        plain = after.text == after.head and not (noun_class(after.head) or link_word(after.head))
        if adjacent and plain and listed_class(phrase.head) in {"club", "organisation", "school"}:
            return f"{name} {after.head}"
    for after in scene.clause.after("an"):
        river = after.determiner == "der" and after.kind == "name" and not after.modifiers
        if river and phrase.preposition in {"in", "nach"} and after.start - phrase.end == 1:
            return f"{name} {scene.text[after.start : after.end - len(after.head)]}{after.head}"
    return name


def _pointed_to(scene: Scene, slot: tuple[str, ...]) -> list[Phrase]:
    """ "dort" stands for the name that the clause before ends in, and "dagegen" for its object."""
    clause = scene.clause
    topic = [c for c in scene.earlier[-1:] if c.predicate is None and c.question]
    if "objekt" in slot and topic and clause.words[0].kind == "verb":
        # "Oliven? Mag ich nicht."
        return list(topic[0].objects)
    if "gegen" in slot and scene.wording.holds(("dagegen", "darauf", "drauf")):
        return [member for c in scene.earlier[-1:] for p in c.objects for member in p.members]
    there = (
        scene.wording.holds(THERE) and clause.connector != "da"
    ) or clause.interrogative == "wo"
    if clause.question or not (there and {"in", "bei", "nach", "an"} & set(slot)):
        return []
    names = [p for c in scene.earlier[-1:] for p in c.prepositionals if p.kind == "name"]
    # One works "dort" at a firm, and lives "dort" in a town.
    only = names if len(names) == 1 and not names[0].conjuncts else []
    return [p for p in only if clause.negated or p.preposition in slot]


def _antecedent(scene: Scene, phrase: Phrase) -> Phrase:
    """ "Oliven, die mag ich nicht": the demonstrative repeats a noun that stands alone."""
    fragment = scene.earlier[-1] if scene.earlier else None
    if fragment and scene.clause.connector == "relativ" and phrase.head in {"der", "dem"}:
        # "Die Firma, bei der ich arbeite, heißt Conrad."
        return next((p for p in fragment.phrases if p.kind == "name"), phrase)
    if (
        phrase.head in _DEMONSTRATIVES
        and phrase.start == scene.clause.start
        and fragment
        and fragment.predicate is None
    ):
        return next(iter(fragment.objects), phrase)
    return phrase
