"""All that one clause claims, before tense and negation are applied."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from novaberg_contracts.relations import RELATIONS
from novaberg_german.meaning.reference import nouns
from novaberg_german.meaning.reference.discourse import OWNING
from novaberg_german.meaning.stating import fillers
from novaberg_german.meaning.stating.copula import copula_claims
from novaberg_german.meaning.stating.fillers import is_first_name
from novaberg_german.meaning.stating.forms import form_claims
from novaberg_german.meaning.stating.frames import frame_claims
from novaberg_german.meaning.stating.naming import link_claims, naming_claims
from novaberg_german.meaning.stating.scene import Assertion, Scene, bare_text
from novaberg_german.meaning.stating.slots import filled
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS, name_kind
from novaberg_german.text.names import fold

_NAMING = frozenset({"heisst", "wird_genannt"})
_MUTUAL = {"verheiraten": "verheiratet_mit", "verloben": "hat_partner", "befreunden": "hat_freund"}
_MUTUAL |= {"zusammenkommen": "hat_partner"}


def claims_of(scene: Scene) -> list[Assertion]:
    claims = [*frame_claims(scene), *_given_away(scene)]
    if scene.clause.modal is None or scene.clause.predicate in {"nennen", "sagen"}:
        for reader in (
            naming_claims,
            copula_claims,
            _owned,
            _between_subjects,
            _had_as,
            form_claims,
        ):
            claims.extend(reader(scene))
    return _one_value_each([claim for claim in (*claims, *_in_role(scene)) if _is_allowed(claim)])


def _is_allowed(claim: Assertion) -> bool:
    """Nobody tells the character who she is, a town has no hobbies, and a drug no allergy."""
    subject, allowed = claim.subject, RELATIONS[claim.beziehung].subjekte
    if subject.is_character or (claim.objekt is not None and claim.objekt.is_character):
        return False
    if claim.objekt is subject:
        return False
    if claim.beziehung == "liegt_in" and subject.typ is None:
        in_a_town = name_kind(claim.target or "") == "place"
        return claim.typ is not None or (in_a_town and not subject.is_someone)
    of_people = claim.beziehung in _NAMING or "person" in (allowed or ())
    if of_people and subject.typ is None and not subject.is_someone:
        return False
    return allowed is None or subject.typ in {None, *allowed}


def _one_value_each(claims: list[Assertion]) -> list[Assertion]:
    """Of "in Frankfurt am Main", or "in Ulm bei Stuttgart", only the first is the home."""
    first: dict[object, Assertion] = {}
    for claim in claims:
        single = RELATIONS[claim.beziehung].einzeln and not claim.denied
        first.setdefault(
            (
                claim.subject,
                claim.beziehung,
                None if single else claim.target,
                claim.objekt if not single and not claim.target else None,
            ),
            claim,
        )
    return list(first.values())


def _in_role(scene: Scene) -> Iterator[Assertion]:
    """ "Als Lehrerin habe ich viel zu tun"."""
    clause = scene.clause
    apposed = scene.following(clause.subject, "als") if clause.subject else []
    apposed = [p for p in apposed if clause.subject and clause.subject.start == clause.start]
    roles = [
        phrase
        for phrase in clause.after("als")
        if (phrase.start == clause.start or phrase in apposed) and not phrase.determiner
    ]
    for phrase in roles if clause.tense == "present" and not clause.negated else ():
        job, trait = fillers.occupation(phrase), nouns.trait(phrase.head)
        if stated := trait or (job and ("arbeitet_als", job)):
            yield from (Assertion(subject, stated[0], wert=stated[1]) for subject in scene.subjects)


def _owned(scene: Scene) -> Iterator[Assertion]:
    """ "Ich habe eine Schwester", "wir haben uns einen Hund geholt"."""
    clause = scene.clause
    acquired = clause.predicate not in {"haben", "besitzen", "halten"}
    if clause.predicate not in OWNING or (acquired and clause.tense == "present"):
        return
    for phrase in scene.complements:
        referent = scene.discourse.one(phrase, clause)
        introduced = phrase.determiner in {None, "ein", "kein"} and phrase.owner is None
        if referent is None or referent.word is None or not introduced:
            continue
        # "Mama" alone is how the user calls her, and "eine Frau Berg" is nobody's wife.
        titled = fold(referent.word.wort) in FORMS_OF_ADDRESS and phrase.determiner is None
        titled |= (
            phrase.head in {"Frau", "Mann"}
            and phrase.name is not None
            and not is_first_name(phrase.name)
        )
        if titled or (acquired and referent.word.typ != "tier"):
            continue
        yield from (
            replace(c, result=acquired) for c in link_claims(referent, denied=phrase.negated)
        )


def _between_subjects(scene: Scene) -> Iterator[Assertion]:
    """ "Mira und Tom sind verheiratet", and "wir sind nicht mehr zusammen"."""
    clause, subjects = scene.clause, scene.subjects
    if clause.predicate == "sein" and scene.wording.holds(
        ("ist schluss", "ist es aus", "ist es vorbei")
    ):
        ended = filled(scene, scene.discourse.user, "hat_partner", "person", ("mit", "zwischen"))
        yield from (replace(claim, modus="ende") for claim in ended)
    together = clause.predicate == "sein" and scene.wording.holds(("zusammen", "paar"))
    beziehung = "hat_partner" if together else _MUTUAL.get(clause.predicate or "")
    if beziehung is None or not subjects or clause.prepositionals:
        return
    if "beide" in clause.adverbs and not (together or clause.negated):
        # Two who are "beide verheiratet" need not be so to each other.
        return
    if len(subjects) > 1 and not together:
        yield Assertion(subjects[0], beziehung, subjects[1], result=clause.tense == "perfect")
    elif len(subjects) == 1 and clause.negated and "mehr" in clause.adverbs:
        yield Assertion(subjects[0], beziehung)
    elif clause.subject and clause.subject.head == "wir" and not clause.negated:
        other = scene.discourse.latest_person(clause.start)
        if other and other.typ != "tier" and other.beziehung in {None, "hat_partner", "hat_freund"}:
            yield Assertion(subjects[0], beziehung, other)


def _given_away(scene: Scene) -> Iterator[Assertion]:
    """ "Wir mussten unseren Hund abgeben"."""
    clause = scene.clause
    done = clause.tense != "present" and clause.modal in {None, "müssen"} and not clause.negated
    if (
        done
        and clause.predicate in {"abgeben", "weggeben", "verkaufen"}
        and not clause.prepositionals
    ):
        pets = (r for p in scene.complements for r in scene.who(p) if r.typ == "tier")
        yield from (replace(c, modus="ende") for pet in pets for c in islice(link_claims(pet), 1))


def _had_as(scene: Scene) -> Iterator[Assertion]:
    """ "Ich habe ein neues Hobby: Töpfern"."""
    for subject in scene.subjects if scene.clause.predicate == "haben" else ():
        for phrase in scene.clause.objects:
            if nouns.attribute(phrase.head) == "hat_hobby":
                rest = [p for p in scene.complements if p is not phrase and p.determiner is None]
                values = [phrase.name] if phrase.name else map(bare_text, rest)
                yield from (Assertion(subject, "hat_hobby", wert=value) for value in values)
