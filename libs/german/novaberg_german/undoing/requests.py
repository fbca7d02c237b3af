"""Reads a request to undo: whether there is one, and what it names."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise

from novaberg_contracts.segments import TaggedSegment
from novaberg_german.forgetting.requests import asking_to_forget
from novaberg_german.text.words import content_words, words

_DATA = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
_FRAME = frozenset(words(_DATA["frame"]))
_IMPERATIVE = re.compile(_DATA["imperative"])
_NEGATIONS = frozenset({"nicht", "nichts", "nie"})
_LIKELY, _SURE = 0.5, 0.8


@dataclass(frozen=True)
class UndoRequest:
    segments: tuple[TaggedSegment, ...]
    named: tuple[str, ...]
    """The words that may tell which write is meant."""
    is_sure: bool
    """Otherwise the tagger may have misheard, and she asks first."""


def undo_request(segments: Sequence[TaggedSegment], text: str) -> UndoRequest | None:
    """To forget something takes it back too, and a missed request for that is a leak."""
    if asking_to_forget(segments, text):
        return None
    plain = [segment for segment in segments if _is_plain(segment.words(text))]
    asking = [s for s in segments if s in plain or (s.act == "undo" and s.confidence >= _LIKELY)]
    said = " ".join(segment.words(text) for segment in asking)
    if not asking or _declines(said):
        return None
    return UndoRequest(
        segments=tuple(asking),
        named=tuple(word for word in content_words(said) if word not in _FRAME),
        is_sure=bool(plain) or any(segment.confidence >= _SURE for segment in asking),
    )


def _is_plain(said: str) -> bool:
    return _IMPERATIVE.match(" ".join(words(said))) is not None


def _declines(said: str) -> bool:
    """ "Mach das bitte nicht rückgängig"."""
    pairs = pairwise(words(said))
    return any(word in _NEGATIONS and after.startswith("rueckgaeng") for word, after in pairs)
