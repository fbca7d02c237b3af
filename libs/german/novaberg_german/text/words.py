"""The words of a text, folded, and the classes that they fall into."""

import re
import tomllib
from importlib.resources import files

from novaberg_german.text.names import fold

_CLASSES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


def word_class(name: str) -> frozenset[str]:
    return frozenset(fold(_CLASSES[name]).split())


_FUNCTION_WORDS = word_class("function")


def words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FUNCTION_WORDS]
