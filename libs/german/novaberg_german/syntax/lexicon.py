"""The word lists under `data/`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from novaberg_german.syntax.clauses import WordClass
from novaberg_german.syntax.model import Prototypes, load_parser


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))


_WORDS = table("words")


def _listed(name: str) -> frozenset[str]:
    return frozenset(_WORDS[name].split())


ABBREVIATIONS = _listed("abbreviations")
NAME_OPENERS = _listed("name_openers")
TIME_ADVERBS = _listed("time_adverbs")
EXCLAMATIONS = _listed("exclamations")
VERDICTS = _listed("verdicts")
ASIDES = frozenset(map(str.strip, _WORDS["asides"].strip().replace("\n", ",").split(",")))
SHORT_NOUNS = _listed("short_nouns")
NEVER_OWNERS = _listed("never_owners")
CLUB_FORMS = _listed("club_forms")
FORMS_OF_ADDRESS = _listed("forms_of_address")
BRIDGE_NOUNS = _listed("bridge_nouns")
GREETINGS = _listed("greetings")
PARTICLES = _listed("particles")
ARTICLES = _listed("articles")
POSSESSIVES = frozenset({"mein", "dein", "sein", "ihr", "unser", "euer"})
NOMINATIVES = {"ich": "1", "du": "2", "er": "3", "man": "3", "wir": "p"}
"""The pronouns that can only be a subject, with the person of their verb."""

SUBJECT_PRONOUNS = frozenset({*NOMINATIVES, "sie", "es", "der", "die", "das", "alle"})
NOWADAYS = frozenset({"jetzt", "heute", "inzwischen", "mittlerweile", "nun"})
FIRST_NAMES = ("female", "male")
NAME_KINDS = (*FIRST_NAMES, "surname", "pet")
_RAREST_FIRST_NAME = 100_000

DETERMINERS = {
    stem + ending: stem
    for stem in _listed("determiners")
    for ending in ("", "e", "en", "em", "er", "es")
    if stem + ending not in {"jed", "all", "eur"}
} | dict.fromkeys(ARTICLES, "der")
"""Each inflected form, with its stem."""

# A word in several lists takes the class that comes last.
_CLASSES: dict[str, WordClass] = {
    "particles": "particle",
    "interjections": "interjection",
    "adverbs": "adverb",
    "times": "time",
    "numbers": "number",
    "prepositions": "preposition",
    "conjunctions": "conjunction",
    "subordinators": "subordinator",
    "interrogatives": "interrogative",
    "pronouns": "pronoun",
}
CLOSED: dict[str, WordClass] = {
    word: kind for name, kind in _CLASSES.items() for word in _listed(name)
}
CLOSED.update(dict.fromkeys(DETERMINERS, "determiner"))


@cache
def _name_prototypes() -> Prototypes:
    return Prototypes({kind: words.split() for kind, words in table("names").items()}, floor=0.42)


@lru_cache(maxsize=4096)
def name_kind(word: str) -> str | None:
    """What a capitalised word looks like: female, male, pet, surname, place, company, common."""
    return _name_prototypes().kind_of(word)


def is_common_first_name(word: str) -> bool:
    """The vector of a rare word, such as a drug's name, may lie near the first names by chance."""
    return name_kind(word) in FIRST_NAMES and load_parser().rank(word) < _RAREST_FIRST_NAME
