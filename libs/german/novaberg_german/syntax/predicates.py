"""Reads a clause's verbs as one predicate, with its tense, mood and voice."""

from dataclasses import dataclass

from novaberg_german.syntax.clauses import Tense
from novaberg_german.syntax.model import load_parser
from novaberg_german.syntax.tokens import Token
from novaberg_german.syntax.verbs import AUXILIARIES, MODALS, WITH_SEIN

_ONLY_PARTICLES = frozenset({"flach", "rein", "raus", "runter"})
_WITH_TUN = frozenset({"gut", "weh", "leid", "not", "wohl"})
_COPULAS = {"lauten": "sein"}


@dataclass(frozen=True)
class Predicate:
    lemma: str | None = None
    modal: str | None = None
    tense: Tense = "present"
    passive: bool = False
    subjunctive: bool = False


def nominalise(words: list[Token], finite: Token | None) -> None:
    """An infinitive that no modal governs is a noun: "ich liebe Wandern"."""
    if finite is None or finite.lemma in MODALS or finite.lemma == "werden":
        return
    if _is_periphrasis(finite, words):
        return
    perfect = finite.lemma in AUXILIARIES
    for word in words:
        bare = word is not finite and word.can_be("n") and word.lemma not in AUXILIARIES | MODALS
        if bare and not (perfect and word.can_be("d")):
            word.kind, word.text = "noun", word.text.capitalize()
            word.lemma = word.text


def _is_periphrasis(finite: Token, words: list[Token]) -> bool:
    """ "Wohnen tut er in Ulm" says "er wohnt". In "Wandern tut gut", "tun" is the verb."""
    idiom = any(word.norm in _WITH_TUN for word in words)
    return finite.lemma == "tun" and not idiom


def read_predicate(finite: Token | None, loose: list[Token]) -> Predicate:
    others = [word for word in loose if word.is_("verb") and word is not finite]
    main = next((word for word in others if word.lemma not in AUXILIARIES | MODALS), None)
    main = main or (others[0] if others else None)
    if finite is None or finite.verb is None:
        participle = main is not None and not main.can_be("n")
        return (
            Predicate(main.lemma, tense="perfect" if participle else "present")
            if main
            else Predicate()
        )
    subjunctive = finite.verb.series == "subjunctive" or finite.lemma == "möchten"
    tense: Tense = "past" if finite.verb.series == "past" else "present"
    modal = finite.lemma if finite.lemma in MODALS else None
    if main and main.can_be("n") and _is_periphrasis(finite, loose):
        return Predicate(main.lemma, None, tense, subjunctive=subjunctive)
    if main is None or not (modal or finite.lemma in AUXILIARIES):
        lemma = _with_particle(_COPULAS.get(finite.lemma, finite.lemma), loose)
        return Predicate(lemma, None, tense, subjunctive=subjunctive)
    becoming = any(word.lemma == "werden" for word in others if word is not main)
    if modal:
        return Predicate(_with_particle(main.lemma, loose), modal, tense, becoming, subjunctive)
    tense, passive = _compound_tense(finite, main, tense, becoming=becoming)
    lemma = (main.verb and main.verb.participle_of) or main.lemma
    return Predicate(_with_particle(lemma, loose), None, tense, passive, subjunctive)


def _compound_tense(
    finite: Token, main: Token, tense: Tense, *, becoming: bool
) -> tuple[Tense, bool]:
    if finite.lemma == "werden":
        return ("future", False) if main.can_be("n") and tense == "present" else (tense, True)
    if finite.lemma == "sein" and not becoming and not main.lemma.endswith(WITH_SEIN):
        return tense, True
    return "perfect", becoming


def _with_particle(lemma: str, loose: list[Token]) -> str:
    """Join the last particle. One that is also a preposition needs the vocabulary's word for it."""
    for word in reversed(loose):
        infinitival = word.norm == "zu" and word is not loose[-1]
        grades = word.norm == "rein" and word is not loose[-1]
        attested = word.norm in _ONLY_PARTICLES or load_parser().knows(word.norm + lemma)
        if word.is_("particle") and attested and not (infinitival or grades) and lemma != "sein":
            return word.norm + lemma
    return lemma
