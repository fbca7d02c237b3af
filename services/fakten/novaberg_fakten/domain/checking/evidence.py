"""Whether words that were really said support a name or value.

People type in lower case, inflect and mistype, and a reader returns base forms. So values are
compared by stem. Names are held to more: Mira does not support Mara.
"""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import pairwise

from novaberg_fakten.domain.lexicon import LEXICON
from novaberg_german.text.names import name_key
from novaberg_german.text.stems import loose_stem
from novaberg_german.text.words import words

_UMLAUT = re.compile(r"(?<=[aou])e")
_DERIVED = re.compile(r"(?<=...)(innen|isch|in)$")
_VOWELS = re.compile(r"[aeiouy]+")
_DOUBLED = re.compile(r"(.)\1")
TYPO_SIMILARITY = 0.8
SHORTEST_WITH_TYPO = 5


def supports_person(text: str, name: str) -> bool:
    return _supports(text, name, lambda said, word: said in (word, f"{word}s", f"{word}n"))


def supports_name(text: str, name: str) -> bool:
    """For places and organisations: "beim roten kreuz", "die kölner uni", "in dortmnud"."""
    return _supports(text, name, _same_name)


def supports_value(text: str, value: str) -> bool:
    return _supports(text, value, _same_word, compounds=True)


def _supports(
    text: str, claim: str, fits: Callable[[str, str], bool], *, compounds: bool = False
) -> bool:
    said = _plain(words(text))
    claimed = words(claim)
    if not claimed:
        return claim.strip() in text
    content = _plain([w for w in claimed if w not in LEXICON["fuellwoerter"]] or claimed)
    joined = {one + other for one, other in pairwise(said)}
    return "".join(content) in said or all(
        word in joined
        or any(fits(token, word) for token in said)
        or (compounds and _compound_of(word, said))
        for word in content
    )


def _plain(tokens: list[str]) -> list[str]:
    return [_UMLAUT.sub("", token) for token in tokens]


def _stem(word: str) -> str:
    return _DERIVED.sub("", word) if _DERIVED.search(word) else loose_stem(word)


def _mistyped(said: str, word: str) -> bool:
    if len(word) < SHORTEST_WITH_TYPO or abs(len(said) - len(word)) > 2:
        return False
    return SequenceMatcher(None, said, word).ratio() >= TYPO_SIMILARITY


def _same_name(said: str, word: str) -> bool:
    inhabitant = said.removesuffix("in").removesuffix("er") if said.endswith("erin") else said
    if word in (said, _stem(said), inhabitant) or _stem(word) in (_stem(said), inhabitant):
        return True
    abbreviated = len(said) >= 3 and len(word) > 2 * len(said) and word.startswith(said)
    return abbreviated or (len(word) > SHORTEST_WITH_TYPO and _mistyped(said, word))


def _same_word(said: str, word: str) -> bool:
    if said == word or said.isdigit() or word.isdigit():
        return said == word
    one, other = _stem(said), _stem(word)
    start = max(4, min(len(said), len(word)) - 2)
    return (
        one == other
        or said == f"{word}er"
        or said[:start] == word[:start]
        or (len(other) >= 3 and (said.startswith(other) or said.endswith(word)) and len(said) > 5)
        or (len(other) >= 4 and other in said)
        or (word.endswith("en") and _strong_verb(one, other))
        or _mistyped(said, word)
    )


def _strong_verb(one: str, other: str) -> bool:
    """ "liest" and "lesen" differ only in their vowels."""
    first, second = (_DOUBLED.sub(r"\1", _VOWELS.sub("_", stem)) for stem in (one, other))
    return len(one) >= 3 and first in (second, second.removesuffix("s"))


def _compound_of(word: str, said: list[str]) -> bool:
    """ "Radfahren" from "fährt gern Rad", and "Nussallergie" from "allergisch gegen Nüsse"."""
    return any(
        all(any(_same_word(token, part) for token in said) for part in (word[:cut], word[cut:]))
        for cut in range(3, len(word) - 2)
    )


def same_value(one: str, other: str) -> bool:
    """Equal but for case, article and plural: "Nuss" is "Nüsse", and "Reis" is not "Reisen"."""
    short, long = sorted(_plain([name_key(one), name_key(other)]), key=len)
    return long in (short, f"{short}e", f"{short}n", f"{short}s")
