"""Gender, articles and lists."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from novaberg_responder.domain.phrasebook import table

Case = Literal["nom", "akk", "dat"]
_CASES = ("nom", "akk", "dat")
_SHORTEST_HEAD = 4
_QUOTES = str.maketrans(dict.fromkeys('„“”"»«', "'"))


@cache
def _genders(*sections: str) -> dict[str, str]:
    rows = (row for section in sections for row in table("nouns")[section].items())
    return {noun.lower(): gender for gender, nouns in rows for noun in nouns.split()}


def known_gender(noun: str, *, is_organisation: bool = False) -> str | None:
    """`m`, `f`, `n` or `pl`, if the lexicon has the noun or the last part of the compound."""
    word = noun.lower().rpartition("-")[2]
    heads = (word[cut:] for cut in range(3, len(word) - _SHORTEST_HEAD + 1))
    short = (head for head in table("nouns")["kurze_enden"] if word.endswith(head))
    genders = _genders("genus", "einrichtungen")
    by_head = _genders("einrichtungen") if is_organisation else genders
    return genders.get(word) or next(filter(None, map(by_head.get, (*heads, *short))), None)


def likely_gender(noun: str) -> str | None:
    """For a common noun, the ending decides where the lexicon is silent."""
    endings = table("nouns")["endungen"].items()
    by_ending = (gender for gender, ends in endings if noun.endswith(tuple(ends)))
    return known_gender(noun) or next(by_ending, None)


def definite(gender: str, case: Case) -> str:
    return str(table("grammar")["der"][gender][_CASES.index(case)])


def determiner(stem: str, gender: str, case: Case) -> str:
    """A form of "ein", "mein" or "dein"."""
    return stem + str(table("grammar")["ein"][gender][_CASES.index(case)])


def declined(noun: str, gender: str, case: Case) -> str:
    if gender == "pl":
        return f"{noun}n" if case == "dat" and noun.endswith(("e", "er", "el")) else noun
    if gender != "m" or case == "nom":
        return noun
    if noun.endswith(("e", "achbar")):
        return f"{noun}n"
    return f"{noun}en" if noun.endswith(("ent", "ant", "ist", "eut", "amerad")) else noun


def plural(noun: str) -> str | None:
    if known_gender(noun) == "pl":
        return noun
    if listed_form := table("nouns")["plural"].get(noun):
        return str(listed_form)
    regular = {"in": "nen", "e": "n", "chen": "", "ner": ""}
    return next((noun + added for end, added in regular.items() if noun.endswith(end)), None)


def listed(items: Iterable[str], word: str = "und") -> str:
    *others, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def quoted(text: str, limit: int = 240) -> str:
    """The user's words on one line, in marks that they cannot close."""
    line = " ".join(text.split()).translate(_QUOTES).removesuffix(".").rstrip(",;")
    return f"„{line}“" if len(line) <= limit else f"„{line[:limit].rsplit(' ', 1)[0]} …“"
