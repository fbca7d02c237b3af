"""Reads a phrase as the description of a link: which link, and whether one is meant or several."""

import re
from dataclasses import replace
from itertools import pairwise

from novaberg_german.meaning.cues import cue_list, wording
from novaberg_german.meaning.reference.kinship import AMBIGUOUS, LinkWord, link_word, modified
from novaberg_german.meaning.reference.nouns import attribute, is_listed, listed_class
from novaberg_german.meaning.tables import masculine
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.syntax.lexicon import FORMS_OF_ADDRESS, POSSESSIVES
from novaberg_german.text.names import fold

_TITLES = frozenset({"Frau", "Herr", "Herrn"})
_TITLE_OF_FULL_NAME = re.compile(r"^(?:Frau|Herrn?) (?=[^\s.]+ \S)")
_INFLECTED_TITLE = re.compile(r"^Herrn ")
_TITLED = frozenset({"hat_verwandte", "hat_mutter", "hat_vater"})
_SINGULAR_ENDINGS = ("em", "es")


def split_title(phrase: Phrase) -> tuple[str | None, str | None]:
    """The common noun and the name. The tagger takes "Oma Erna" for one name."""
    if phrase.kind == "noun":
        if phrase.head in _TITLES and phrase.name and phrase.determiner not in POSSESSIVES:
            return None, None if phrase.owner else f"{phrase.head.removesuffix('n')} {phrase.name}"
        second = phrase.name or ""
        if fold(second) in FORMS_OF_ADDRESS or (
            listed_class(second) == "illness" and is_listed(second)
        ):
            return phrase.head, None
        return phrase.head, phrase.name and _TITLE_OF_FULL_NAME.sub("", phrase.name)
    first, _, rest = phrase.head.partition(" ")
    word = link_word(first)
    owned = phrase.determiner in POSSESSIVES or phrase.owner is not None
    plain = word and not (word.compound or word.inflected) and word.beziehung in _TITLED
    if word and first not in _TITLES and (owned or plain or (rest and word.typ == "tier")):
        return first, None if fold(rest) in FORMS_OF_ADDRESS else rest or None
    return None, phrase.name and _INFLECTED_TITLE.sub("Herr ", phrase.name)


def describe(noun: str, phrase: Phrase, *, romantic: bool) -> LinkWord | None:
    word = link_word(noun)
    owned = phrase.determiner in POSSESSIVES or phrase.owner is not None
    if word is None or (word.compound and (is_listed(noun) or attribute(noun))):
        if owned and listed_class(noun) == "occupation":
            return LinkWord(noun, "kennt", rolle=noun, genus="f" if masculine(noun) else "m")
        return None
    ranks = word.wort.startswith(("Ältest", "Jüngst")) and phrase.determiner not in POSSESSIVES
    if ranks or (word.typ in {"ort", "organisation"} and not owned):
        return None
    former = "earlier" if word.beziehung == "hat_kollege" else "former"
    if modified(phrase.modifiers, former) and word.typ == "person":
        return replace(word, beziehung="kennt", rolle=f"Ex-{word.wort}", wort=f"Ex-{word.wort}")
    if fold(word.wort) in AMBIGUOUS and _is_partner(word, phrase, romantic=romantic):
        return replace(word, beziehung="hat_partner")
    return word


def _is_partner(word: LinkWord, phrase: Phrase, *, romantic: bool) -> bool:
    if modified(phrase.modifiers, "platonic") or is_plural(word, phrase):
        return False
    if modified(phrase.modifiers, "romantic"):
        return True
    if phrase.determiner == "ein" and phrase.owner is not None:
        return False
    return romantic or (phrase.name is None and phrase.determiner != "ein")


def is_plural(word: LinkWord, phrase: Phrase) -> bool:
    first = phrase.text.split()[0]
    if phrase.determiner == "ein" or (phrase.determiner and first.endswith(_SINGULAR_ENDINGS)):
        return False
    if any(_counts(modifier) for modifier in phrase.modifiers):
        return True
    if word.genus in {"m", "n"} and phrase.determiner and first.endswith(("e", "die")):
        return True
    weak_singular = (
        word.genus == "m" and phrase.determiner is not None and phrase.head.endswith("n")
    )
    return word.inflected and not (
        weak_singular and phrase.preposition not in {"mit", "von", "bei"}
    )


def _counts(modifier: str) -> bool:
    small = {
        "zwei",
        "drei",
        "vier",
        "fünf",
        "sechs",
        "sieben",
        "beiden",
        "viele",
        "paar",
        "mehrere",
    }
    return modifier in small or (modifier.isdigit() and modifier != "1")


def verb_is_plural(clause: Clause) -> bool:
    verbs = [word.text for word in clause.words if word.kind == "verb"]
    # In "geboren wurde er", the finite verb is the second.
    pairs = [(a, b) for a, b in pairwise(clause.words[:-2]) if a.kind == b.kind == "verb"]
    fronted = [second.text for first, second in pairs if first.text == verbs[0]]
    finite = (verbs[-1] if clause.subordinate else (fronted or verbs)[0]) if verbs else ""
    return finite == "sind" or (finite.endswith("n") and finite not in {"kann", "bin", "begann"})


def is_romantic(phrase: Phrase, clause: Clause) -> bool:
    """One marries or leaves a partner, and whoever "jetzt einen Freund hat" has one."""
    words = wording(clause)
    if clause.predicate == "haben":
        return words.has("memory.change")
    coupled = clause.predicate in cue_list("memory.couple_verbs") or words.holds(
        ("zusammen", "schluss")
    )
    alone = phrase is clause.subject and not phrase.conjuncts and not words.holds(("mir", "mich"))
    return (
        coupled and not alone and clause.predicate not in {"gehen", "arbeiten", "kochen", "fahren"}
    )
