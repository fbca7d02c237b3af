"""The word lists and the agents' vocabularies."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from novaberg_german.text.names import fold


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _sets(table: Mapping[str, str]) -> dict[str, frozenset[str]]:
    return {name: frozenset(fold(words).split()) for name, words in table.items()}


_LEXICON = load("lexicon.toml")
WORDS = _sets(_LEXICON["words"])
NOTE_TYPES = _sets(_LEXICON["note_types"])
OPPOSITES = [[frozenset(fold(side).split()) for side in pair] for pair in _LEXICON["opposites"]]
FORBIDDEN = [[tuple(fold(part).split()) for part in rule] for rule in _LEXICON["forbidden"]]
SAME_LISTS: list[list[str]] = _LEXICON["same_lists"]
VOCABULARIES: dict[str, dict[str, str]] = load("vocabularies.toml")
"""Each agent's actions, with their keywords between commas."""
