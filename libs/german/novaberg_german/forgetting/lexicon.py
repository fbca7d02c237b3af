"""The word lists of this package, folded."""

import re
import tomllib
from importlib.resources import files

from novaberg_german.text.names import fold

_TABLE = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))

HOURS: dict[str, list[int]] = {
    word: hours for said, hours in _TABLE["hours"].items() for word in fold(said).split()
}


def listed(name: str) -> frozenset[str]:
    return frozenset(fold(_TABLE[name]).split())


def pattern(name: str) -> re.Pattern[str]:
    """For folded words, joined by spaces."""
    return re.compile(_TABLE[name])
