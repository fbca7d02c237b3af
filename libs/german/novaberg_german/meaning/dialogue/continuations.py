"""A fragment that goes on with the message before: "und Feta", "meine Schwester auch"."""

import re
from collections.abc import Callable

from novaberg_contracts.derivation import Derivation
from novaberg_contracts.triples import Candidate, Triple
from novaberg_german.meaning.candidates import spell_out
from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.reference.nouns import ADJECTIVES, noun_class
from novaberg_german.syntax.clauses import Clause
from novaberg_german.syntax.lexicon import FIRST_NAMES, name_kind

_LONGEST = 7
_ADDING = ("und", "auch", "außerdem")
_CHANGING = ("inzwischen", "mittlerweile")
_NAMING = ", "
_LEAD_IN = re.compile(r"^(?:(?:ach|ja|achso|oh|und|außerdem|übrigens)\b[\s,]*)+", re.IGNORECASE)
_CLOSING_MARKS = re.compile(r"\W+$")


def continued(
    clauses: list[Clause], text: str, before: str, read: Callable[[str], Derivation]
) -> tuple[Candidate, ...]:
    """What both messages state as one sentence, and the first did not state alone."""
    joiner = _joiner(clauses)
    if joiner is None or not (alone := read(before).kandidaten):
        return ()
    known = {_gist(triple) for candidate in alone for triple in candidate.tripel}
    whole = _CLOSING_MARKS.sub("", before) + joiner + _LEAD_IN.sub("", text)
    found = []
    for candidate in read(whole).kandidaten:
        fresh = tuple(t for t in candidate.tripel if _gist(t) not in known and _adds(t, joiner))
        if fresh and not candidate.ereignis:
            aussage = "; ".join(map(spell_out, fresh))
            update = {"tripel": fresh, "aussage": aussage, "belege": (before, text), "bitte": None}
            found.append(candidate.model_copy(update=update))
    return tuple(found)


def _joiner(clauses: list[Clause]) -> str | None:
    words, phrases = wording(*clauses), [p for clause in clauses for p in clause.phrases]
    fragment = all(clause.predicate is None and not clause.question for clause in clauses)
    # "Ich auch" answers her, and not oneself.
    if not (fragment and phrases) or len(words.words) > _LONGEST or phrases[0].kind == "pronoun":
        return None
    if len(phrases) == 1 and name_kind(phrases[0].head) in {*FIRST_NAMES, "pet"}:
        return " und " if words.holds(("auch",)) else _NAMING
    if phrases[0].preposition == "als" or (phrases[0].preposition, phrases[0].kind) == (
        "bei",
        "name",
    ):
        return " "
    changes = phrases[0].preposition is not None and words.holds(_CHANGING)
    return " und " if changes or words.holds(_ADDING) else None


def _gist(triple: Triple) -> tuple[str, str]:
    return spell_out(triple), triple.modus


def _adds(triple: Triple, joiner: str) -> bool:
    """A bare name only names whoever was just introduced. A value must be of a known kind."""
    if (
        triple.wert
        and noun_class(triple.wert.capitalize()) is None
        and triple.wert not in ADJECTIVES
    ):
        return False
    names_someone = bool(triple.objekt and triple.objekt.link and triple.objekt.name)
    return triple.modus == "aussage" and (names_someone or joiner != _NAMING)
