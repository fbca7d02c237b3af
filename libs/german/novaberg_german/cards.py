"""A contact as a card of lines that each name it: "Adresse von Ida Brandt: Am Deich 3, Kiel"."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from novaberg_german.people import keys_of
from novaberg_german.text.words import words

_KINDS = tomllib.loads((files(__package__) / "cards.toml").read_text("utf-8"))
_ASKED = {kind["label"]: words(kind["asked"]) for kind in _KINDS.values() if "asked" in kind}
NOTE: str = _KINDS["notiz"]["label"]
_SHORTEST_IN_A_COMPOUND = 4


def title(kind: str, name: str) -> str:
    """`kind` is one of `cards.toml`, or any word: "Mutter"."""
    return f"{_KINDS[kind]['label'] if kind in _KINDS else f'{kind} von'} {name}"


def line(kind: str, name: str, value: str) -> str:
    return f"{title(kind, name)}: {value}"


def lines_in(card: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. A card that lost words has blanks in their place."""
    start = 0
    for each in card.split("\n"):
        if each.strip():
            yield start + len(each) - len(each.lstrip()), start + len(each.rstrip())
        start += len(each) + 1


def label_of(line: str) -> str:
    return " ".join(line.split()[:2])


def name_in(line: str) -> str:
    return " ".join(line.partition(": ")[0].split()[2:])


def value_of(line: str) -> str:
    return line.partition(": ")[2]


def is_asked_for(label: str, question: str) -> bool:
    if label not in _ASKED:
        return label == NOTE or not set(keys_of(label)).isdisjoint(keys_of(question))
    said = words(question)
    return any(
        cue in said or (len(cue) >= _SHORTEST_IN_A_COMPOUND and any(cue in w for w in said))
        for cue in _ASKED[label]
    )
