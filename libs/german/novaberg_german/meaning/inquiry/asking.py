"""What all kinds of question share: whom they may be about, and which time they ask for."""

from collections.abc import Iterable
from typing import Any, Literal

from novaberg_contracts.derivation import Question
from novaberg_german.meaning.reference.referents import Referent
from novaberg_german.meaning.stating.fillers import is_first_name
from novaberg_german.meaning.stating.scene import Assertion, Scene

_HAS_HISTORY = frozenset({"wohnen", "leben", "arbeiten", "studieren"})


def personal(scene: Scene, referents: Iterable[Referent]) -> list[Referent]:
    """Those who belong to the user's life, as far as the words tell. A celebrity does not."""
    individuals = [one for referent in referents for one in referent.members or [referent]]
    return [one for one in individuals if not one.is_character and _is_familiar(scene, one)]


def _is_familiar(scene: Scene, referent: Referent) -> bool:
    name = referent.name or ""
    if referent.known or referent.anchor or scene.discourse.is_stored(name):
        return True
    return referent.typ is None and is_first_name(name)


def ask(scene: Scene, art: str, subject: Referent | None, **parts: Any) -> Question:
    fields = {"art": art, "text": scene.clause.text, "zeit": _time_asked(scene), **parts}
    if subject is not None:
        fields |= {"subjekt": subject.mention(), "mehrere": subject.plural}
    return Question.model_validate(fields)


def ask_each(scene: Scene, art: str, people: Iterable[Referent], **parts: Any) -> list[Question]:
    return [ask(scene, art, person, **parts) for person in personal(scene, people)]


def ask_claim(scene: Scene, art: str, claim: Assertion, **parts: Any) -> Question:
    """A question that names its value: to confirm it, to find its subject, or to presuppose it."""
    subject = None if art == "rueckwaerts" else claim.subject
    named = {"objekt": claim.objekt and claim.objekt.mention(), "wert": claim.wert}
    return ask(scene, art, subject, beziehung=polar(scene, claim.beziehung), **named, **parts)


def polar(scene: Scene, beziehung: str) -> str:
    """ "Was mag sie nicht?" asks for a relation of its own."""
    return "mag_nicht" if beziehung == "mag" and scene.clause.negated else beziehung


def _time_asked(scene: Scene) -> Literal["jetzt", "frueher", "kuenftig"]:
    """ "Wo wohnte sie noch mal?" is past only in form."""
    clause, words = scene.clause, scene.wording
    past = clause.predicate in _HAS_HISTORY and clause.tense in {"past", "perfect"}
    if words.has("questions.before") or (past and not words.has("questions.again")):
        return "frueher"
    future = clause.tense == "future" and clause.mood != "subjunctive"
    return "kuenftig" if future or words.has("questions.later") else "jetzt"
