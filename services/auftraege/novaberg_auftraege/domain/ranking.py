"""Which of the similar notes a search means."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from novaberg_contracts.auftraege import Item

LEAST_SIMILARITY = 0.15
_LEAST_TOTAL = 0.3
# From here on two names differ by an ending or a slip of the finger, and not by meaning.
SAME_NAME = 0.5
_WEIGHTS = {"titel": (2, 1, 1), "inhalt": (1, 2, 0.5), "thema": (1, 1, 2)}


class Hit(NamedTuple):
    item: Item
    name: float
    text: float
    themen: float


def ranked(hits: Sequence[Hit], target_typ: str) -> list[Hit]:
    """The best hits, down to the first gap as large as the mean score."""

    def total(hit: Hit) -> float:
        name, text, themen = _WEIGHTS[target_typ]
        return name * hit.name + text * hit.text + themen * hit.themen

    kept = sorted((hit for hit in hits if total(hit) >= _LEAST_TOTAL), key=total, reverse=True)
    scores = [total(hit) for hit in kept]
    gaps = (n for n, (a, b) in enumerate(pairwise(scores), start=1) if a - b >= fmean(scores))
    return kept[: next(gaps, None)]
