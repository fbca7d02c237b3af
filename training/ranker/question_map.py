"""Fit the matrix that moves questions to their answers: `python -m training.ranker.question_map`.

Each question is to pick its passage from all of them. The passages' embeddings stay as they are.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from scipy.special import softmax  # type: ignore[import-untyped]

from novaberg_gedaechtnis.domain.passages import cut
from novaberg_german.segments import tag
from novaberg_models.encoder import DIMENSIONS, Vectors, encode
from novaberg_models.published import QUESTION_MAP
from training.ranker.samples import read_examples

_STEPS, _MOMENTUM, _SHARPNESS = 40, 0.8, 20
_PENALTY = 0.02
"""It holds the matrix near the identity."""


def passages_with_questions() -> Iterator[tuple[str, list[str]]]:
    for example in read_examples():
        for each in cut(example.text, tag(example.text), datetime(2027, 3, 1, tzinfo=UTC), "UTC"):
            yield each.text, [asked for asked, answer in example.answered if answer in each.text]
    for path in sorted(Path(__file__).parent.glob("pairs/*.txt")):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            told, *questions = line.split(" | ")
            yield told, questions


def fit(questions: Vectors, passages: Vectors, answers: list[int]) -> Vectors:
    identity = np.eye(DIMENSIONS, dtype=np.float32)
    matrix, step = identity, np.zeros_like(identity)
    for _ in range(_STEPS):
        errors = softmax(_SHARPNESS * questions @ matrix @ passages.T, axis=1)
        errors[range(len(answers)), answers] -= 1
        slope = _SHARPNESS * questions.T @ (errors @ passages) / len(answers)
        step = _MOMENTUM * step + slope + _PENALTY * (matrix - identity)
        matrix = matrix - step
    return matrix


def main() -> None:
    rows = list(passages_with_questions())
    questions = encode([question for _, asked in rows for question in asked])
    answers = [place for place, (_, asked) in enumerate(rows) for _ in asked]
    matrix = fit(questions, encode([told for told, _ in rows]), answers)
    np.save(QUESTION_MAP, matrix.astype(np.float16))


if __name__ == "__main__":
    main()
