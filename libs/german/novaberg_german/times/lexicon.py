"""What a single word can mean in a time expression."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz.distance import OSA

Tags = dict[str, Any]

_SOURCE = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
IDIOMS = [tuple(idiom.split()) for idiom in _SOURCE["idioms"]]
SPELLINGS = {said: word for word, each in _SOURCE["spellings"].items() for said in each.split()}
VERBS_WITH_UM = [
    [frozenset(w.split("|")) for w in each.split()] for each in _SOURCE["verbs_with_um"]
]
NO_NOUNS = frozenset(_SOURCE["no_nouns"].split())
_NO_TYPOS = frozenset(_SOURCE["no_typos"].split())
_ENDINGS = ("e", "en", "er", "es", "em")
_SHORTEST_FUZZY_NAME = 6


def number_tags(value: int, *, padded: bool = False) -> Tags:
    """The roles open to a number. `padded` is a leading zero, which makes an hour literal."""
    tags: Tags = {"NUMBER": value}
    if value <= 24:
        tags["HOUR"] = (value, padded)
    if value < 60 and (value >= 10 or padded):
        tags["MINUTE"] = value
    if 1900 <= value < 2200:
        tags["YEAR"] = value
    return tags


def look_up(word: str) -> Tags:
    return _words().get(word) or _misspelt(word)


def split_compound(word: str) -> tuple[str, str] | None:
    """ "montagabend" is a weekday and a part of the day."""
    return _compounds().get(word)


def _table(name: str) -> dict[str, Any]:
    return {word: value for key, value in _SOURCE["values"][name].items() for word in key.split()}


def _numbers() -> dict[str, int]:
    numbers: dict[str, int] = _table("number")
    ones = {"ein": 1} | {word: n for word, n in numbers.items() if 2 <= n <= 9}
    tens = {word: n for word, n in numbers.items() if n >= 20}
    return numbers | {f"{a}und{b}": ones[a] + tens[b] for a in ones for b in tens}


@cache
def _words() -> dict[str, Tags]:
    numbers = _numbers()
    stems = {word + ("t" if n < 20 else "st"): n for word, n in numbers.items() if 1 < n <= 31}
    tables = {name: _table(name) for name in _SOURCE["values"]}
    tables["ordinal"] = _inflected(stems | tables.pop("ordinal_stem"))
    tables["deixis"] = _inflected(tables["deixis"])
    tables["frequency"] |= _inflected(tables["frequency"])
    halves = {"ein": 1} | numbers
    tables["fraction"] |= {f"{word}einhalb": n + 0.5 for word, n in halves.items()}
    tables |= {name: dict.fromkeys(text.split(), True) for name, text in _SOURCE["classes"].items()}

    words = {word: number_tags(n) for word, n in numbers.items()}
    for name, table in tables.items():
        for word, value in table.items():
            words.setdefault(word, {})[name.upper()] = value
    return words


def _inflected(stems: dict[str, Any]) -> dict[str, Any]:
    return {stem + ending: value for stem, value in stems.items() for ending in _ENDINGS}


@cache
def _compounds() -> dict[str, tuple[str, str]]:
    days = _table("weekday") | _table("relative_day")
    habits = {day + part: (day + "s", part) for day in _table("weekday") for part in _adverbs()}
    return habits | {day + part: (day, part) for day in days for part in _table("daypart")}


def _adverbs() -> list[str]:
    return list(_table("daypart_adverb"))


@cache
def _fuzzy_names() -> list[tuple[str, str]]:
    return [
        (name, tag.upper())
        for tag in ("weekday", "month")
        for name in _table(tag)
        if len(name) >= _SHORTEST_FUZZY_NAME
    ]


@lru_cache(maxsize=4096)
def _misspelt(word: str) -> Tags:
    """The nearest weekday or month within two typos. People rarely miss the first letter."""
    if word in _NO_TYPOS:
        return {}
    near = [
        (OSA.distance(word, name), name, tag)
        for name, tag in _fuzzy_names()
        if word[0] == name[0] and abs(len(word) - len(name)) <= 2 and len(word) >= 5
    ]
    if not near or min(near)[0] > 2:
        return {}
    typos, name, tag = min(near)
    # Two typos away lie too many real words: these need a cue, as an abbreviation does.
    return {tag if typos == 1 else f"SHORT_{tag}": _words()[name][tag]}
