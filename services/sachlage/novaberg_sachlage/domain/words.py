"""Comparing the user's words with stored ones."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

from novaberg_german.text.names import fold
from novaberg_german.text.words import words

WORDING = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))

_FILLERS = frozenset(map(fold, WORDING["fuellwoerter"]))
_PLACEHOLDERS = frozenset(map(fold, WORDING["platzhalter"]))
_ENDINGS = ("", "e", "n", "s", "en", "er", "es", "in", "nen")


def without_fillers(text: str) -> list[str]:
    """Far fewer go than from `content_words`, as any other word may tell two things apart."""
    return [word for word in words(text) if word not in _FILLERS]


def same_word(one: str, other: str) -> bool:
    """Whether two folded words differ in no more than an ending."""
    short, long = sorted((one, other), key=len)
    return long.startswith(short) and long[len(short) :] in (_ENDINGS if len(short) > 3 else ("",))


def names_all(text: str, phrase: str) -> bool:
    """Whether every word of `phrase` stands in `text`, in some inflection."""
    said, wanted = words(text), without_fillers(phrase)
    return bool(wanted) and all(any(same_word(w, other) for other in said) for w in wanted)


def quotes(text: str, passage: str) -> bool:
    """Whether `passage` stands in `text`, whatever its case, spacing and punctuation."""
    wanted = " ".join(words(passage))
    return bool(wanted) and wanted in _plain(text)


def as_said(passages: Iterable[str], texts: Sequence[str]) -> tuple[str, ...]:
    """Those that stand in the texts, in the order in which they were last said."""
    places = {
        passage: (number, _plain(text).find(" ".join(words(passage))))
        for passage in passages
        for number, text in enumerate(texts)
        if quotes(text, passage)
    }
    return tuple(sorted(places, key=places.__getitem__))


def is_placeholder(wert: str, name: str = "") -> bool:
    text = fold(wert).strip().rstrip(".!")
    return (
        not words(text)
        or (text[0] in "[(<{" and text[-1] in "])>}")
        or text.endswith("?")
        or words(text) == words(name)
        or " ".join(word for word in text.split() if word != "noch") in _PLACEHOLDERS
    )


@lru_cache(maxsize=8)
def _plain(text: str) -> str:
    """Each statement of a long message is sought in it."""
    return " ".join(words(text))
