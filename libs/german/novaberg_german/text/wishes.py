"""A wish that no memory can fulfil, however much of the user's life it mentions."""

import re
import tomllib
from importlib.resources import files

from novaberg_contracts.derivation import Act
from novaberg_german.text.words import words

_SOURCE = tomllib.loads((files(__package__) / "wishes.toml").read_text("utf-8"))
WISHES: tuple[Act, ...] = ("freitext", "rat", "weltwissen")
_PATTERNS = {act: re.compile(_SOURCE[act]) for act in WISHES}


def wish_in(said: str) -> Act | None:
    folded = " ".join(words(said))
    return next((act for act, pattern in _PATTERNS.items() if pattern.search(folded)), None)
