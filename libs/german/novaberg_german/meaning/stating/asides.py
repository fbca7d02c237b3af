"""What a statement outside the canon may still hold: an appointment, or a property."""

import re
from collections.abc import Iterator, Sequence

from novaberg_contracts.derivation import Appointment, StatedProperty
from novaberg_german.meaning.cues import cue_list
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.reference.nouns import listed_class
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.scene import Scene, bare_text

_AGE = re.compile(r"1?\d?\d\.?( Jahre)?")
_CODE = re.compile(r"\S*\d.*|[A-Z]{1,3}\b.*")


def appointment(scene: Scene, times: Sequence[str]) -> Appointment | None:
    """ "Morgen habe ich Physio", "Freitag muss ich zum Zahnarzt"."""
    clause = scene.clause
    ahead = times and clause.tense in {"present", "future"} and not clause.negated
    if not ahead or clause.subject is None or scene.wording.has("appointments.not_ahead"):
        return None
    own = any(r.is_user for r in scene.subjects or scene.owners(clause.subject))
    if not own or clause.predicate not in cue_list("appointments.verbs"):
        return None
    kinds = {"appointment"} if clause.predicate == "sein" else {"appointment", "occupation"}
    phrases = (clause.subject, *scene.complements, *scene.slot("zu", "bei"))
    titles = [phrase.head for phrase in phrases if listed_class(phrase.head) in kinds]
    titles.sort(key=lambda title: title == "Termin")
    return Appointment(titel=titles[0], zeitausdruck=" ".join(times)) if titles else None


def properties(scene: Scene) -> Iterator[tuple[Referent, StatedProperty]]:
    """ "Meine Blutgruppe ist A" and "Mira ist 34" fit no relation, but can be asked for later."""
    clause, subject = scene.clause, scene.clause.subject
    if clause.predicate != "sein" or subject is None or clause.negated or clause.tense != "present":
        return
    counts = [p for p in (*clause.objects, *clause.times) if p.preposition is None]
    people = [person for person in scene.subjects[:1] if person.is_someone and not person.plural]
    if ages := [p.text.rstrip(".").split()[0] for p in counts[:1] if _AGE.fullmatch(p.text)]:
        yield from ((person, StatedProperty(name="Alter", wert=ages[0])) for person in people)
    values = [bare_text(p).rstrip(".") for p in clause.objects if p.kind != "pronoun"]
    value = " ".join(values) or subject.name or ""
    # "Mein Hirn ist Püree" has the same form, so any other value is left to the passages.
    if _CODE.fullmatch(value) and subject.kind == "noun" and link_word(subject.head) is None:
        stated = StatedProperty(name=subject.head, wert=value)
        yield from ((owner, stated) for owner in scene.owners(subject) if owner.is_someone)
