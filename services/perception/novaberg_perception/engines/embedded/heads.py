"""The trained heads: one linear map from a text's features to the scores of all labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from novaberg_language.encoder import DIMENSIONS, Vectors

WEIGHTS = Path(__file__).with_name("heads.npz")


@dataclass(frozen=True)
class Scores:
    by_output: Mapping[str, float]
    """An output is named `head` if it is a number, and `head=label` if it is a choice."""

    def number(self, head: str) -> float:
        return round(min(1.0, max(0.0, self.by_output[head])), 2)

    def chances(self, head: str) -> dict[str, float]:
        """Each label's probability, the likeliest first."""
        odds = {
            output.removeprefix(f"{head}="): float(np.exp(score))
            for output, score in self.by_output.items()
            if output.startswith(f"{head}=")
        }
        total = sum(odds.values())
        return {label: odds[label] / total for label in sorted(odds, key=lambda key: -odds[key])}

    def best(self, head: str) -> str:
        return next(iter(self.chances(head)))


class Heads:
    def __init__(self, vocabulary: Sequence[str], outputs: Sequence[str], weights: Vectors) -> None:
        """`weights` has a column for each output. Its rows: the meaning, the terms, the bias."""
        self._rows = {term: row for row, term in enumerate(vocabulary, DIMENSIONS)}
        self._outputs = outputs
        self._weights = weights

    def score(self, meaning: Vectors, terms: Mapping[str, float]) -> Scores:
        known = {self._rows[term]: value for term, value in terms.items() if term in self._rows}
        rows = [*range(DIMENSIONS), *known, -1]
        values = np.array([*meaning, *known.values(), 1], np.float32)
        scores = values @ self._weights[rows].astype(np.float32)
        return Scores(dict(zip(self._outputs, scores.tolist(), strict=True)))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            vocabulary=np.array(list(self._rows)),
            outputs=np.array(self._outputs),
            weights=self._weights.astype(np.float16),
        )


@cache
def load_heads() -> Heads:
    with np.load(WEIGHTS) as stored:
        return Heads(stored["vocabulary"].tolist(), stored["outputs"].tolist(), stored["weights"])
