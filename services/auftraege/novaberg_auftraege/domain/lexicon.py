"""The word lists and the agents' vocabularies."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from novaberg_contracts.auftraege import Agent
from novaberg_contracts.base import Value
from novaberg_german.text.names import fold


class Action(Value):
    wirkung: str
    keywords: str
    """Separated by commas."""


class Vocabulary(Value):
    rolle: str
    felder: str
    actions: dict[str, Action]


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _sets(table: Mapping[str, str]) -> dict[str, frozenset[str]]:
    return {name: frozenset(fold(words).split()) for name, words in table.items()}


_LEXICON = load("lexicon.toml")
WORDS = _sets(_LEXICON["words"])
NOTE_TYPES = _sets(_LEXICON["note_types"])
OPPOSITES = [[frozenset(fold(side).split()) for side in pair] for pair in _LEXICON["opposites"]]
FORBIDDEN = [[tuple(fold(part).split()) for part in rule] for rule in _LEXICON["forbidden"]]
_VOCABULARIES = load("vocabularies.toml")
_AGENTS: tuple[Agent, ...] = ("notizen", "timeline", "direktiven", "charakter")
VOCABULARIES = {agent: Vocabulary.model_validate(_VOCABULARIES[agent]) for agent in _AGENTS}
