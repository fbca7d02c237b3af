"""The word classes of `lexicon.toml`, folded for comparison."""

import tomllib
from importlib.resources import files

from novaberg_german.text.names import fold
from novaberg_german.text.words import words

_DATA = tomllib.loads((files(__package__) / "lexicon.toml").read_text("utf-8"))

LEXICON = {name: frozenset(map(fold, entries)) for name, entries in _DATA.items()}
MONTHS: list[str] = _DATA["monate"]


def mentions(text: str, word_class: str) -> bool:
    return not LEXICON[word_class].isdisjoint(words(text))
