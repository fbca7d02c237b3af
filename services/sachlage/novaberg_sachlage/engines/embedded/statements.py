"""All that one clause claims, before tense and negation are applied."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from novaberg_contracts.relations import RELATIONS
from novaberg_sachlage.engines.embedded import fillers, nouns
from novaberg_sachlage.engines.embedded.copula import copula_claims
from novaberg_sachlage.engines.embedded.discourse import OWNING
from novaberg_sachlage.engines.embedded.frames import filled, frame_claims
from novaberg_sachlage.engines.embedded.kinship import link_word
from novaberg_sachlage.engines.embedded.naming import link_claims, naming_claims
from novaberg_sachlage.engines.embedded.referents import Referent
from novaberg_sachlage.engines.embedded.scene import Claim, Scene, bare_text

_MUTUAL = {"verheiraten": "verheiratet_mit", "verloben": "hat_partner", "befreunden": "hat_freund"}
_MUTUAL |= {"zusammenkommen": "hat_partner"}


def claims_of(scene: Scene) -> list[Claim]:
    claims = list(frame_claims(scene))
    if scene.clause.modal is None or scene.clause.predicate == "nennen":
        for reader in (
            naming_claims,
            copula_claims,
            _owned,
            _between_subjects,
            _experienced,
            _form,
        ):
            claims.extend(reader(scene))
    return _one_value_each([claim for claim in (*claims, *_in_role(scene)) if _is_allowed(claim)])


def _is_allowed(claim: Claim) -> bool:
    """Nobody tells the character who she is, and a town has no hobbies."""
    subject, allowed = claim.subject, RELATIONS[claim.beziehung].subjekte
    if subject.is_character or (claim.objekt is not None and claim.objekt.is_character):
        return False
    if claim.objekt is subject:
        return False
    if claim.beziehung == "liegt_in" and subject.typ is None:
        return claim.typ is not None or not fillers.is_first_name(subject.name or "")
    return allowed is None or subject.typ in {None, *allowed}


def _one_value_each(claims: list[Claim]) -> list[Claim]:
    """Of "in Frankfurt am Main", or "in Ulm bei Stuttgart", only the first is the home."""
    first: dict[object, Claim] = {}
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


def _in_role(scene: Scene) -> Iterator[Claim]:
    """ "Als Lehrerin habe ich viel zu tun"."""
    clause = scene.clause
    roles = [
        phrase
        for phrase in clause.after("als")
        if phrase.start == clause.start and not phrase.determiner
    ]
    for phrase in roles if clause.tense == "present" and not clause.negated else ():
        job, trait = fillers.occupation(phrase), nouns.trait(phrase.head)
        if stated := trait or (job and ("arbeitet_als", job)):
            yield from (Claim(subject, stated[0], wert=stated[1]) for subject in scene.subjects)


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
    if clause.predicate == "sein" and scene.wording.holds(
        ("ist schluss", "ist es aus", "ist es vorbei")
    ):
        ended = filled(scene, scene.discourse.user, "hat_partner", "person", ("mit", "zwischen"))
        yield from (replace(claim, modus="ende") for claim in ended)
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
    elif clause.predicate == "sein" and scene.wording.holds(("meins", "mein ding", "mein fall")):
        things = [m for p in phrases for m in p.members if m.head != "Meins"]
        liked = [value for thing in things if (value := fillers.bare_liking(thing))]
        yield from (Claim(scene.discourse.user, "mag", wert=value) for value in liked)
    elif clause.predicate == "gehören" and any(p.head in {"mir", "uns"} for p in phrases):
        owned = [value for phrase in phrases if (value := fillers.possession(phrase))]
        yield from (Claim(scene.discourse.user, "besitzt", wert=value) for value in owned)
    elif clause.predicate == "haben":
        yield from _had_as(scene)


def _form(scene: Scene) -> Iterator[Claim]:
    """A profile in the manner of a form: "Name: Anna, Wohnort: Ulm, Schwester: Mira"."""
    phrases, user = (
        scene.complements if scene.clause.predicate is None else [],
        scene.discourse.user,
    )
    for field, entry in pairwise(phrases):
        if field.kind != "noun" or ":" not in scene.text[field.end : entry.start]:
            continue
        if beziehung := nouns.attribute(field.head):
            typ = RELATIONS[beziehung].objekt
            objekt = Referent(bare_text(entry), typ=typ) if typ else None
            yield Claim(user, beziehung, objekt, None if typ else bare_text(entry))
        elif (word := link_word(field.head)) and not word.inflected and entry.kind == "name":
            yield from link_claims(Referent(entry.name, user, word, word.typ))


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
