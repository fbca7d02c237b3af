"""The trained heads: kernel ridge regression from a text's features to a score for each label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from novaberg_models.encoder import Vectors
from novaberg_perception.engines.embedded.features import unit_rows

WEIGHTS = Path(__file__).with_name("heads.npz")

_SHARPNESS = 1.5


@dataclass(frozen=True)
class Scores:
    by_output: Mapping[str, float]
    """An output is named `head` if it is a number, and `head=label` if it is a choice."""

    def number(self, head: str) -> float:
        return round(min(1.0, max(0.0, self.by_output[head])), 2)

    def votes(self, head: str) -> dict[str, float]:
        """Each label's score, the best first. It is near 1 for a sure yes, and near 0 for a no."""
        ranked = sorted(self.by_output.items(), key=lambda entry: -entry[1])
        prefix = f"{head}="
        return {name.removeprefix(prefix): vote for name, vote in ranked if name.startswith(prefix)}

    def best(self, head: str) -> str:
        return next(iter(self.votes(head)))


@dataclass(frozen=True)
class Landmarks:
    """The training sentences, as points on the main axes of their meanings."""

    centre: Vectors
    axes: Vectors
    points: Vectors

    def likeness(self, meanings: Vectors) -> Vectors:
        """How near each meaning is to each point, up to 1."""
        cosines = unit_rows((meanings - self.centre) @ self.axes) @ self.points.T
        return np.exp(_SHARPNESS * (cosines - 1))


class Heads:
    def __init__(
        self,
        landmarks: Landmarks,
        vocabulary: Sequence[str],
        outputs: Sequence[str],
        weights: Vectors,
    ) -> None:
        """`weights` has a column for each output. Its rows: the landmarks, the terms, the bias."""
        self._landmarks, self._outputs, self._weights = landmarks, outputs, weights
        self._rows = {term: row for row, term in enumerate(vocabulary, len(landmarks.points))}

    def score(self, meaning: Vectors, terms: Mapping[str, float]) -> Scores:
        likeness = self._landmarks.likeness(meaning)
        known = {self._rows[term]: value for term, value in terms.items() if term in self._rows}
        scores = likeness @ self._weights[: len(likeness)]
        scores += np.array([*known.values(), 1]) @ self._weights[[*known, -1]]
        return Scores(dict(zip(self._outputs, scores.tolist(), strict=True)))

    def save(self, path: Path) -> None:
        numbers = vars(self._landmarks) | {"weights": self._weights}
        np.savez_compressed(
            path,
            allow_pickle=False,
            vocabulary=np.array(list(self._rows)),
            outputs=np.array(self._outputs),
            **{name: array.astype(np.float16) for name, array in numbers.items()},
        )


@cache
def load_heads() -> Heads:
    with np.load(WEIGHTS) as stored:
        centre, axes, points, weights = (
            stored[name].astype(np.float32) for name in ("centre", "axes", "points", "weights")
        )
        vocabulary, outputs = stored["vocabulary"].tolist(), stored["outputs"].tolist()
    return Heads(Landmarks(centre, axes, points), vocabulary, outputs, weights)
