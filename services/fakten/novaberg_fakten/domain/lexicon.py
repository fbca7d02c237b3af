"""The word classes of `lexicon.toml`, folded for comparison."""

import re
import tomllib
from importlib.resources import files

from novaberg_german.text.names import fold

_WORD = re.compile(r"[^\W_]+")
_DATA = tomllib.loads((files(__package__) / "lexicon.toml").read_text("utf-8"))

LEXICON = {name: frozenset(map(fold, entries)) for name, entries in _DATA.items()}
MONTHS: list[str] = _DATA["monate"]


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def mentions(text: str, word_class: str) -> bool:
    return not LEXICON[word_class].isdisjoint(words(text))
