"""The fillers that give the name of a place or an institution."""

import re
from functools import cache

from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.meaning.reference.nouns import (
    is_listed,
    listed_class,
)
from novaberg_german.meaning.stating.scene import bare_text
from novaberg_german.meaning.tables import table
from novaberg_german.syntax.clauses import Phrase
from novaberg_german.syntax.lexicon import FIRST_NAMES, POSSESSIVES, name_kind
from novaberg_german.syntax.model import Prototypes, load_parser

_COMMON_NOUN = 30_000
"""A compound that is rarer than this rank is taken for the name of an institution."""
_WELL_KNOWN = 35_000
_PARTS_OF_TOWN = frozenset(table("nouns")["towns"]["parts"].split())
_STREETS = tuple(table("nouns")["towns"]["streets"].split())
_INSTITUTIONS = frozenset({"organisation", "club", "school"})


def _is_someone(phrase: Phrase) -> bool:
    word = link_word(phrase.head) if phrase.kind == "noun" else None
    return phrase.determiner in POSSESSIVES or bool(
        word and word.typ == "person" and not word.compound
    )


def place(phrase: Phrase) -> str | None:
    if phrase.determiner and phrase.head.lower().endswith(_STREETS):
        # It would take the place of the town.
        return None
    if phrase.owner is not None:
        return sure_place(phrase)
    if phrase.kind == "name":
        return None if phrase.determiner in {"ein", *POSSESSIVES} else phrase.name
    if phrase.kind != "noun" or _is_someone(phrase):
        return None
    if phrase.name:
        kind = listed_class(phrase.head)
        return phrase.name if kind == "place" else None if kind else bare_text(phrase)
    townlike = not is_listed(phrase.head) or phrase.head in {"Essen", "Bergen"}
    if phrase.determiner is None and townlike and not phrase.modifiers:
        return phrase.head
    return sure_place(phrase) if phrase.determiner == "der" else None


def sure_place(phrase: Phrase) -> str | None:
    if phrase.owner is not None:
        return sure_place(phrase.owner) if phrase.head in _PARTS_OF_TOWN else None
    name = phrase.name or phrase.head
    named = phrase.kind in {"name", "noun"} and not is_listed(name) and phrase.determiner != "ein"
    return name if named and name_kind(name) == "place" and not name.islower() else None


def native_place(phrase: Phrase) -> str | None:
    """The town of a "Kölnerin", a "Bremer" or a "Dresdner"."""
    stem = phrase.head.removesuffix("in").removesuffix("er")
    towns = [t for t in (stem, f"{stem}en", f"{stem[:-1]}en") if name_kind(t) == "place"]
    return min(towns, key=load_parser().rank) if towns and stem != phrase.head else None


def _designation(phrase: Phrase) -> str:
    """An institution's name as one would write it alone: "Deutschen Bahn" is "Deutsche Bahn"."""
    words = [w.removesuffix("n") if w.endswith("en") else w for w in phrase.modifiers]
    words = [word[0].upper() + word[1:] for word in words]
    name = [phrase.name] if phrase.kind == "noun" and phrase.name else []
    head = [] if name and phrase.head in {"Firma", "Unternehmen"} else [phrase.head]
    if head and phrase.text.startswith("den ") and not words:
        # "Bei den Stadtwerken" is a dative plural.
        head = [re.sub(r"(?<=werke)n$|(?<=betriebe)n$|(?<=dienste)n$|(?<=er)n$", "", head[0])]
    return " ".join([*words, *head, *name])


def _is_definite(phrase: Phrase) -> bool:
    nominal = phrase.kind in {"noun", "name"} and phrase.owner is None
    return nominal and phrase.determiner in {None, "der"} and not _is_someone(phrase)


def employer(phrase: Phrase) -> str | None:
    circumstance = phrase.determiner is None and any(word.islower() for word in phrase.modifiers)
    introduced = phrase.head in {"Firma", "Unternehmen"} and phrase.name is not None
    if not (_is_definite(phrase) or introduced) or circumstance:
        return None
    if phrase.name is None and is_listed(phrase.head):
        kind = listed_class(phrase.head)
        generic = phrase.head in {"Firma", "Unternehmen", "Betrieb", "Verein"}
        fitting = kind in {*_INSTITUTIONS, "place"} or (
            kind == "possession" and not phrase.determiner
        )
        if generic or not fitting:
            return None
    return _designation(phrase)


def company(phrase: Phrase) -> str | None:
    """An employer that its name alone shows to be one."""
    return employer(phrase) if name_kind(phrase.head) == "company" else None


def _named_one(phrase: Phrase, kinds: frozenset[str]) -> str | None:
    """An institution of one of these kinds that its words single out, unlike "die Schule"."""
    if not _is_definite(phrase):
        return None
    words = [phrase.head, *phrase.head.split(), *(phrase.name or "").split()]
    if not any(listed_class(word) in kinds for word in words):
        return None
    rare = load_parser().rank(phrase.head) > _COMMON_NOUN and not is_listed(phrase.head)
    titled = any(word[0].isupper() for word in phrase.modifiers)
    acronym = phrase.head.isupper()
    return _designation(phrase) if phrase.name or rare or titled or acronym else None


def institution(phrase: Phrase) -> str | None:
    proper = phrase.kind == "name" and phrase.determiner == "der" and not sure_place(phrase)
    return _named_one(phrase, _INSTITUTIONS) or (phrase.name if proper else None)


def school(phrase: Phrase) -> str | None:
    return _named_one(phrase, frozenset({"school"}))


def campus(phrase: Phrase) -> str | None:
    """Where one studies, any name with an article is a school: "an der Sorbonne"."""
    acronym = phrase.head if phrase.head.isupper() and len(phrase.head) > 2 else None
    return school(phrase) or (
        institution(phrase) or acronym if phrase.preposition == "an" else None
    )


def club(phrase: Phrase) -> str | None:
    if phrase.owner is not None and phrase.head in {"Vorstand", "Mitglied"}:
        return club(phrase.owner) if phrase.owner.kind == "name" else None
    if not _is_definite(phrase):
        return None
    sporting = phrase.head.split()[0] in {"FC", "SV", "TSV", "SC", "TV", "VFB", "VfB", "VfL", "TuS"}
    belongs = any(listed_class(word) == "club" for word in phrase.head.split())
    unnamed = phrase.name is None and phrase.head in {
        "Verein",
        "Club",
        "Klub",
        "Band",
        "Mannschaft",
        "Orchester",
    }
    return _designation(phrase) if (sporting or belongs) and not unnamed else None


@cache
def _renown() -> Prototypes:
    return Prototypes(
        {kind: names.split() for kind, names in table("nouns")["renown"].items()}, 0.4
    )


def is_public(name: str) -> bool:
    """Whether a bare name is that of a public or fictional figure: "Goethe", "Batman"."""
    talked_of = load_parser().rank(name) < _WELL_KNOWN and name_kind(name) not in FIRST_NAMES
    return talked_of and _renown().kind_of(name) == "public"
