"""The words of a text, folded, and the classes that they fall into."""

import re
import tomllib
import unicodedata
from importlib.resources import files

from novaberg_german.text.names import fold

_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
LETTER = rf"[\w{_MARKS}\u3099\u309a\u200c]"
"""What goes on with a word. To a regular expression, the vowel signs of "प्रिया" are no letters."""
_WORD = re.compile(rf"[^\W_](?:(?!_){LETTER})*")
_CLASSES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


def word_class(name: str) -> frozenset[str]:
    return frozenset(fold(_CLASSES[name]).split())


_FUNCTION_WORDS, _ASKING = word_class("function"), word_class("asking")
_PASSING_ON, _EMBEDDING = word_class("passing_on"), word_class("embedding")


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def looks_like_a_question(text: str) -> bool:
    return "?" in text or not _ASKING.isdisjoint(words(text))


def passed_on(said: str) -> tuple[str, str]:
    """ "Ida fragt, wo ich wohne" asks nothing about Ida."""
    tokens = said.split()
    plain = ["".join(words(token)) for token in tokens]
    verb = next((n for n, word in enumerate(plain) if word in _PASSING_ON), len(plain))
    opens = next((n for n, word in enumerate(plain) if word in _EMBEDDING), 0)
    cut = opens if verb < opens else 0
    return " ".join(tokens[:cut]), " ".join(tokens[cut:])


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _FUNCTION_WORDS]
