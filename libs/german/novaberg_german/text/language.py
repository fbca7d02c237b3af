"""Whether a message is English."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads((files(__package__) / "language.toml").read_text("utf-8"))
_ENGLISH, _GERMAN, _EITHER = (
    frozenset(_LISTS[name].split()) for name in ("englisch", "deutsch", "mehrdeutig")
)


def is_english(text: str) -> bool:
    words = _words(text)
    english, german = (sum(word in known for word in words) for known in (_ENGLISH, _GERMAN))
    is_proven = not (_ENGLISH - _EITHER).isdisjoint(words)
    return is_proven and english > 2 * german and (english > 1 or english * 3 >= len(words))


def has_german(text: str) -> bool:
    return not _GERMAN.isdisjoint(_words(text))


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))
