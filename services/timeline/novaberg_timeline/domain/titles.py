"""Comparing titles, and finding entries by the words that people use for them."""

import re
import tomllib
from importlib.resources import files

from novaberg_contracts.timeline import Entry
from novaberg_german.text.names import fold
from novaberg_german.text.words import words

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_IDLE, _HEADS, _LASTING = (tuple(_WORDS[key].split()) for key in ("idle", "heads", "lasting"))
# Entries are stored with these stems, so the shared stemmer would take a migration.
_ENDING = re.compile(r"(?<=\w{4})(?:en|es|e|s)$")
# A shorter word inside another is chance: "OP" is not in "Workshop".
SHORTEST_PART = 4


def stems(text: str) -> tuple[str, ...]:
    """The telling words of a title or a search, without their endings."""
    return tuple(_ENDING.sub("", _without_head(w)) for w in words(text) if w not in _IDLE)


def search_text(entry: Entry) -> str:
    """All that an entry is found by, with a space on both sides of each word."""
    names = [person.name for person in entry.personen]
    text = " ".join([entry.titel, entry.details or "", *names, entry.typ, entry.art or ""])
    return f" {' '.join(stems(text))} "


def needle(stem: str) -> str:
    """What a search text must contain for this word."""
    return stem if len(stem) >= SHORTEST_PART and not stem.isdigit() else f" {stem} "


def hits(entry: Entry, words: tuple[str, ...]) -> int:
    text = search_text(entry)
    return sum(needle(word) in text for word in words)


def title_within(titel: str, other: str) -> bool:
    words, text = stems(titel), f" {' '.join(stems(other))} "
    if not words:
        return fold(titel).strip() == fold(other).strip()
    return all(needle(word) in text for word in words)


def same_title(one: str, other: str) -> bool:
    """By whole words: "Leon anrufen" is not "Leonie anrufen", but "Idas Fest" is "Fest von Ida"."""
    shorter, longer = sorted(
        ({s.removesuffix("s") for s in stems(t)} for t in (one, other)), key=len
    )
    return shorter <= longer if shorter else fold(one).strip() == fold(other).strip()


def lasts_for_days(titel: str) -> bool:
    return any(word.endswith(_LASTING) for word in words(titel))


def _without_head(word: str) -> str:
    shortened = (word.removesuffix(head) for head in _HEADS if word.endswith(head))
    return next(shortened, word) or word
