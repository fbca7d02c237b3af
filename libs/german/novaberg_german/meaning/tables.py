"""Loads the tables under `data/`, and looks nouns up in them whatever their form."""

import tomllib
from collections.abc import Container, Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import BeforeValidator

from novaberg_german.text.names import fold


def _words(listing: str) -> list[str]:
    return [word.replace("+", " ") for word in listing.split()]


Words = Annotated[tuple[str, ...], BeforeValidator(_words)]
"""A list that its table writes as one string. "+" joins the words of a phrase."""

_ENDINGS = ("", "n", "en", "e", "s", "es", "er", "ern", "nen", "r")
_SHORTEST_HEAD, _SHORTEST_MODIFIER, _LONGEST_WORD = 4, 3, 40


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))


def _without_umlaut(key: str) -> str:
    cut = max(key.rfind(umlaut) for umlaut in ("ae", "oe", "ue"))
    return key if cut < 0 else key[: cut + 1] + key[cut + 2 :]


@lru_cache(maxsize=8192)
def _base_forms(key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_uninflected(key)))


def _uninflected(key: str) -> Iterator[str]:
    yield from (key.removesuffix(ending) for ending in _ENDINGS if key.endswith(ending))
    if key.endswith(("te", "ten")):
        yield key.removesuffix("n") + "r"
    plain = _without_umlaut(key)
    yield from (plain.removesuffix(ending) for ending in _ENDINGS if plain.endswith(ending))


def whole_word(word: str, keys: Container[str]) -> str | None:
    """The key that the word is a form of: "Töchtern" finds "tochter"."""
    return next((form for form in _base_forms(fold(word)) if form in keys), None)


def head_word(word: str, keys: Container[str]) -> str | None:
    """The key that the word, or else its longest compound head, is a form of."""
    key = fold(word)
    tails = [key, key.rpartition("-")[2], key.replace("-", "")]
    if len(key) <= _LONGEST_WORD:
        tails += [key[cut:] for cut in range(_SHORTEST_MODIFIER, len(key) - _SHORTEST_HEAD + 1)]
    for position, tail in enumerate(tails):
        found = whole_word(tail, keys)
        if found and (position < 2 or len(found) >= _SHORTEST_HEAD):
            return found
    return None


def masculine(word: str) -> str | None:
    """The key without a feminine ending: "Lehrerinnen" gives "lehrer"."""
    key = fold(word).removesuffix("nen")
    return key.removesuffix("in") if key.endswith("in") else None
