"""Finding and changing the elements of a note, without touching the others."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from novaberg_auftraege.domain.keys import stems, text_key
from novaberg_contracts.auftraege import Item
from novaberg_german.meaning.orders import enumeration

_TYPO_FROM = 6
_ARTICLE = re.compile(r"^(?:der|die|das|den) ", re.IGNORECASE)


def as_elements(item: Item) -> tuple[str, ...]:
    """A text note becomes a list: its enumeration, or else its lines, come first."""
    own = enumeration(item.text) or [line for line in item.text.splitlines() if line.strip()]
    return (*own, *item.elemente)


def new_ones(present: Sequence[str], added: Sequence[str]) -> list[str]:
    seen = {_key(element) for element in present}
    fresh = {_key(element): element for element in reversed(added) if _key(element) not in seen}
    return [element for element in dict.fromkeys(added) if element in fresh.values()]


def meant(present: Sequence[str], wanted: str) -> list[str]:
    """The same element; else those with its words ("6 Eier"); else those one typo away."""
    key, words = _key(wanted), stems(wanted)
    return (
        [element for element in present if _key(element) == key]
        or [element for element in present if words and words == stems(element)]
        or [element for element in present if words and words <= stems(element)]
        or [e for e in present if len(key) >= _TYPO_FROM and OSA.distance(key, _key(e)) == 1]
    )


def passage_meant(note: Item, target: str, statt: str) -> str:
    """The note's own name shows where it ended and the passage began, whatever a reader guessed."""
    said, name = f"{target} {statt}".split(), text_key(note.name)
    ends = (n for n in range(1, len(said)) if text_key(" ".join(said[:n])) == name)
    passage = " ".join(said[next(ends, len(target.split())) :])
    readings = (passage, _ARTICLE.sub("", passage))
    return next((each for each in readings if _passage(each).search(note.note.inhalt)), statt)


def substituted(item: Item, old: str, new: str) -> dict[str, object] | None:
    """The fields that change when `new` takes the place of `old`, and of no other word."""
    exact = [element for element in item.elemente if _key(element) == _key(old)]
    if not exact and _passage(old).search(item.note.inhalt):
        text, *elemente = (replaced(each, old, new) for each in (item.text, *item.elemente))
        return {"text": text, "elemente": tuple(elemente)}
    if found := meant(item.elemente, old):
        return {"elemente": tuple(new if e == found[0] else e for e in item.elemente)}
    return None


def replaced(text: str, old: str, new: str) -> str:
    return _passage(old).sub(lambda _: new, text)


def _passage(words: str) -> re.Pattern[str]:
    spaced = r"\s+".join(map(re.escape, words.split()))
    return re.compile(rf"(?<!\w){spaced}(?!\w)", re.IGNORECASE)


def _key(element: str) -> str:
    return text_key(element) or element
