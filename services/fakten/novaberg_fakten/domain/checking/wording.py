"""Texts that are no name and no value: placeholders, times, and scraps of a sentence."""

import re

from novaberg_fakten.domain import roles
from novaberg_fakten.domain.lexicon import LEXICON
from novaberg_german.text.names import fold
from novaberg_german.text.words import words

_BRACKETED = re.compile(r"[(\[{<].*[)\]}>]")
_MONTHS = "|".join(sorted(LEXICON["monate"]))
_TIMES = "|".join(sorted(LEXICON["monate"] | LEXICON["zeitwoerter"]))
_MARKS = "|".join(sorted(LEXICON["zeitmarken"]))
_YEAR = r"(19|20)\d\d"
_DATED = re.compile(
    rf"""\b(
        \d\d?\.\d\d?\.(?!\d\b) | \d{{4}}-\d\d\b | \d\d?/\d\d?/\d\d | \d\d?:\d\d\b
      | \d\d?\.?\s*({_MONTHS})\b | ({_MONTHS})\s+{_YEAR}\b | ({_MARKS})\s+({_TIMES}|{_YEAR})\b
      | \d+\s+jahre?\s+alt\b
    ) | ^({_YEAR}|\d+\s+jahre)$""",
    re.VERBOSE,
)


def is_placeholder(text: str, beziehung: str) -> bool:
    whole = fold(text).strip(" .!").removeprefix("noch ")
    return (
        not words(text)
        or text.rstrip().endswith("?")
        or _BRACKETED.fullmatch(whole) is not None
        or whole in LEXICON["platzhalter"] | LEXICON["verweise"]
        or whole in (beziehung, beziehung.replace("_", " "))
    )


def is_common_noun(name: str) -> bool:
    """A role is no name: "Schwester" is said of someone, and nobody is called so."""
    return roles.is_role_word(name)


def is_inflected(name: str, *, is_being: bool) -> bool:
    """A firm may be called Ute's; a person is not."""
    first, *rest = fold(name).split() or [""]
    genitive = is_being and fold(name).endswith(("'s", "s'", "x'", "z'"))
    return genitive or (bool(rest) and first in LEXICON["kein_namensanfang"])


def is_negated(value: str) -> bool:
    return next(iter(words(value)), "") in LEXICON["verneinungen"]


def is_time(text: str, evidence: str, *, may_be_time_word: bool) -> bool:
    """Someone may be called April, and may like the Sommer; nobody lives in Juni."""
    whole = fold(text).strip()
    if _DATED.search(whole) or whole in LEXICON["zeitadverbien"]:
        return True
    if whole not in LEXICON["monate"] | LEXICON["zeitwoerter"]:
        return False
    return not may_be_time_word or bool(re.search(rf"\b({_MARKS})\s+{whole}\b", fold(evidence)))
