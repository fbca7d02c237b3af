"""The words of a passage with their places, and their classes in `data/lifetimes.toml`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from novaberg_german.meaning.tables import table
from novaberg_german.text.names import fold
from novaberg_german.text.words import word_class
from novaberg_german.times.lexicon import look_up

CLASSES = table("lifetimes")

_WORD = re.compile(r"\d+(?:[.,:]\d+)+|\bd(?=['’])|\w+(?:[-'’]\w+)*|[,;€]")
_ORDINAL = re.compile(r"(?<=ig)ste[nr]?$")
_FUNCTION_WORDS = word_class("function")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        return fold(self.text)

    @property
    def is_comma(self) -> bool:
        return self.text in ",;"

    @property
    def is_function_word(self) -> bool:
        return self.key in _FUNCTION_WORDS

    @property
    def number(self) -> int | None:
        """Of "70", "siebzig" and "Siebzigsten"."""
        if self.text.isdecimal():
            return int(self.text) if len(self.text) <= 4 else None
        parts = [
            _cardinal(part) for part in re.split(r"(?<=...)und(?=.)", _ORDINAL.sub("", self.key))
        ]
        return sum(parts) if all(parts) and not self.among("articles") else None

    def among(self, *classes: str) -> bool:
        return any(_pattern(name).fullmatch(self.key) for name in classes)


def words_in(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(word[0], word.start(), word.end()) for word in found]


def has(words: Iterable[Word], *classes: str) -> bool:
    return any(word.among(*classes) for word in words)


def _cardinal(word: str) -> int:
    """0 if it is none. The words for times end below those for ages."""
    value = 1 if word == "ein" else CLASSES["high_tens"].get(word) or look_up(word).get("NUMBER")
    return value if isinstance(value, int) else 0


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(fold(CLASSES[name]).replace("*", r"\w*").split()))
