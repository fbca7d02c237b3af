"""All that one clause claims, before tense and negation are applied."""

from collections.abc import Iterator
from dataclasses import replace

from novaberg_contracts.relations import RELATIONS
from novaberg_sachlage.engines.embedded import fillers, nouns
from novaberg_sachlage.engines.embedded.copula import copula_claims
from novaberg_sachlage.engines.embedded.discourse import OWNING
from novaberg_sachlage.engines.embedded.frames import filled, frame_claims
from novaberg_sachlage.engines.embedded.naming import link_claims, naming_claims
from novaberg_sachlage.engines.embedded.scene import Claim, Scene, bare_text

_MUTUAL = {"verheiraten": "verheiratet_mit", "verloben": "hat_partner", "befreunden": "hat_freund"}
_MUTUAL |= {"zusammenkommen": "hat_partner"}


def claims_of(scene: Scene) -> list[Claim]:
    claims = list(frame_claims(scene))
    if scene.clause.modal is None or scene.clause.predicate == "nennen":
        for reader in (naming_claims, copula_claims, _owned, _between_subjects, _experienced):
            claims.extend(reader(scene))
    return [claim for claim in claims if _is_allowed(claim)]


def _is_allowed(claim: Claim) -> bool:
    """Nobody tells the character who she is, and a town has no hobbies."""
    if claim.subject.is_character or (claim.objekt is not None and claim.objekt.is_character):
        return False
    allowed = RELATIONS[claim.beziehung].subjekte
    subject = claim.subject
    guessed = subject.known is None and subject.word is None and subject.stored_link is None
    if claim.beziehung == "liegt_in" and guessed and subject.typ is None:
        return claim.typ is not None or not fillers.is_first_name(subject.name or "")
    return allowed is None or subject.typ in {None, *allowed} or (guessed and "person" in allowed)


def _owned(scene: Scene) -> Iterator[Claim]:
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
        if acquired and referent.word.typ != "tier":
            continue
        yield from (
            replace(c, result=acquired) for c in link_claims(referent, denied=phrase.negated)
        )


def _between_subjects(scene: Scene) -> Iterator[Claim]:
    """ "Mira und Tom sind verheiratet", and "wir sind nicht mehr zusammen"."""
    clause, subjects = scene.clause, scene.subjects
    together = clause.predicate == "sein" and scene.wording.holds(("zusammen", "paar"))
    beziehung = "hat_partner" if together else _MUTUAL.get(clause.predicate or "")
    if beziehung is None or not subjects or clause.prepositionals:
        return
    if len(subjects) > 1 and not together:
        yield Claim(subjects[0], beziehung, subjects[1], result=clause.tense == "perfect")
    elif len(subjects) == 1 and clause.negated and "mehr" in clause.adverbs:
        yield Claim(subjects[0], beziehung)
    elif clause.subject and clause.subject.head == "wir" and not clause.negated:
        other = scene.discourse.latest_person(clause.start)
        if other and other.typ != "tier" and other.beziehung in {None, "hat_partner", "hat_freund"}:
            yield Claim(subjects[0], beziehung, other)


def _experienced(scene: Scene) -> Iterator[Claim]:
    """Verbs whose person is not their subject: "Oliven schmecken mir", "bei ihr wurde …"."""
    clause = scene.clause
    phrases = [p for p in (clause.subject, *clause.objects) if p]
    if clause.predicate in {"diagnostizieren", "feststellen"}:
        patients = [r for p in (*scene.slot("bei"), *phrases) for r in scene.who(p)][:1]
        illnesses = [name for phrase in phrases if (name := fillers.illness(phrase))]
        for patient in patients:
            yield from (Claim(patient, "hat_erkrankung", wert=i, result=True) for i in illnesses)
    elif clause.predicate in {"schmecken", "gefallen"} and any(p.head == "mir" for p in phrases):
        liked = [value for p in phrases for m in p.members if (value := fillers.bare_liking(m))]
        yield from (Claim(scene.discourse.user, "mag", wert=value) for value in liked)
    elif clause.predicate == "haben":
        yield from _had_as(scene)


def _had_as(scene: Scene) -> Iterator[Claim]:
    """ "Ich habe ein neues Hobby: Töpfern"."""
    for subject in scene.subjects:
        for phrase in scene.clause.objects:
            if nouns.attribute(phrase.head) == "hat_hobby":
                rest = [p for p in scene.complements if p is not phrase and p.determiner is None]
                values = [phrase.name] if phrase.name else map(bare_text, rest)
                yield from (Claim(subject, "hat_hobby", wert=value) for value in values)
        if scene.wording.holds(("job", "stelle")):
            yield from filled(scene, subject, "arbeitet_bei", "institution", ("in", "an"))
