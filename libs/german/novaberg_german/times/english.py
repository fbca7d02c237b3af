"""English time words as the German ones that the grammar knows."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

_SOURCE = tomllib.loads(files(__package__).joinpath("english.toml").read_text("utf-8"))
_PHRASES = {tuple(said.split()): german for said, german in _SOURCE["phrases"].items()}
_ALSO_GERMAN = frozenset(_SOURCE["also_german"].split())
_MONTHS = frozenset(_SOURCE["months"].split())
_LONGEST = max(map(len, _PHRASES))
_ORDINAL = re.compile(r"\d\d?(?:st|nd|rd|th)")
_DAY = re.compile(r"\d\d?\.?")


class Word(NamedTuple):
    text: str
    start: int
    end: int


def as_german(words: Sequence[Word]) -> Sequence[Word]:
    """Each replacement stands where the words that it replaces stood."""
    said = list(_translated(words))
    if not any(german and word.text not in _ALSO_GERMAN for word, german in said):
        return words
    result: list[Word] = []
    for word, german in said:
        if word.text == "am" and _is_english_hour(result, word, words):
            german = "morgens"
        result += [word._replace(text=part) for part in (german or word.text).split()]
    return _day_first(result, words)


def _translated(words: Sequence[Word]) -> Iterator[tuple[Word, str | None]]:
    texts, place = [word.text for word in words], 0
    while place < len(words):
        lengths = range(min(_LONGEST, len(words) - place), 0, -1)
        length = next((n for n in lengths if tuple(texts[place : place + n]) in _PHRASES), 1)
        phrase, german = texts[place : place + length], None
        if tuple(phrase) in _PHRASES:
            german = _PHRASES[tuple(phrase)]
        elif _ORDINAL.fullmatch(phrase[0]):
            german = f"{phrase[0][:-2]}."
        yield Word(" ".join(phrase), words[place].start, words[place + length - 1].end), german
        place += length


def _is_english_hour(before: Sequence[Word], am: Word, words: Sequence[Word]) -> bool:
    """ "at 9 am" is in the morning, and "um 9 am Hafen" is not."""
    if not before or not before[-1].text[0].isdigit():
        return False
    lead = [word.text for word in words if word.end <= before[-1].start][-1:]
    return before[-1].end == am.start or am == words[-1] or tuple(lead) in _PHRASES


def _day_first(result: list[Word], words: Sequence[Word]) -> list[Word]:
    """ "April 5th" and "5th of April" are "5. April"."""
    for place in range(len(result) - 2, 0, -1):
        if result[place].text == "of" and result[place + 1].text in _MONTHS:
            del result[place]
    is_english = {word.start for word in words if (word.text,) in _PHRASES}
    for place, (month, day) in enumerate(pairwise(list(result))):
        before = result[place - 1] if place else month
        is_german = before.text in ("im", "ab", "bis", "seit") and before.start not in is_english
        is_dated = _DAY.fullmatch(before.text) or is_german
        if month.text in _MONTHS and _DAY.fullmatch(day.text) and not is_dated:
            swapped = month._replace(text=day.text), day._replace(text=month.text)
            result[place : place + 2] = swapped
    return result
