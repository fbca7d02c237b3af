"""Set phrases that look like a question about the user's life, and that no memory answers."""

import re
import tomllib
from importlib.resources import files

from novaberg_contracts.derivation import Act
from novaberg_german.text.words import words

_SOURCE = tomllib.loads((files(__package__) / "set_phrases.toml").read_text("utf-8"))
WISHES: tuple[Act, ...] = ("freitext", "rat", "weltwissen")


def wish_in(said: str) -> Act | None:
    return next((act for act in WISHES if _holds(act, said)), None)


def asks_the_date(said: str) -> bool:
    return _holds("datum", said)


def asks_her(said: str) -> bool:
    """Whether it is a question to her that wants an answer, with or without a question mark."""
    return _holds("an_sie", said) and not _holds("floskel", said)


def asked_of_herself(said: str) -> Act | None:
    if not asks_her(said) or _holds("zur_sache", said) or wish_in(said):
        return None
    if _holds("verhaeltnis", said):
        return "verhaeltnis"
    return None if _holds("fuer_mich", said) else "persoenlich"


def opens_speech(said: str) -> bool:
    return said.endswith(":") or _holds("redeeinleitung", said)


def asks_again(said: str) -> bool:
    return _holds("rueckfrage", said)


def only_muses(said: str) -> bool:
    return _holds("gruebeln", said)


def _holds(phrase: str, said: str) -> bool:
    return re.search(_SOURCE[phrase], " ".join(words(said))) is not None
