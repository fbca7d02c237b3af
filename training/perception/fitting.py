"""Fits one linear head for each label."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from novaberg_language.encoder import DIMENSIONS, Vectors
from novaberg_perception.engines.embedded.heads import Heads
from training.perception.corpus import CHOICES, NUMBERS, Example

SEED = 7


@dataclass(frozen=True)
class Settings:
    """Chosen by cross-validation on the training sentences."""

    meaning_scale: float = 1.5
    inverse_penalty: float = 8.0
    ridge_penalty: float = 2.0
    implied_weight: float = 0.25
    min_count: int = 2


@dataclass(frozen=True)
class Sample:
    example: Example
    meaning: Vectors
    terms: dict[str, float]


def fit(
    samples: Sequence[Sample], settings: Settings, heads: Sequence[str] = (*CHOICES, *NUMBERS)
) -> Heads:
    counts = Counter(term for sample in samples for term in sample.terms)
    vectorizer = DictVectorizer().fit(
        [{t: 1 for t, n in counts.items() if n >= settings.min_count}]
    )
    meanings = np.array([sample.meaning for sample in samples]) * settings.meaning_scale
    terms = vectorizer.transform([sample.terms for sample in samples])
    matrix = sparse.hstack([sparse.csr_matrix(meanings), terms], format="csr")
    columns: dict[str, Vectors] = {}
    for head in heads:
        rows, targets, weights = zip(*_targets(samples, head, settings), strict=True)
        fit_head = _fit_number if head in NUMBERS else _fit_choice
        columns |= fit_head(head, matrix[list(rows)], targets, np.array(weights), settings)
    stacked = np.array(list(columns.values()), np.float32).T
    stacked[:DIMENSIONS] *= settings.meaning_scale
    return Heads(vectorizer.feature_names_, list(columns), stacked)


def _targets(
    samples: Sequence[Sample], head: str, settings: Settings
) -> list[tuple[int, str, float]]:
    """Row, label and weight. Of several labels, each weighs half as much as the one before."""
    found = []
    for row, sample in enumerate(samples):
        given, implied = sample.example.labels.get(head), sample.example.implied.get(head)
        if labels := given or implied:
            weight = 1.0 if given else settings.implied_weight
            found += [(row, label, weight / 2**n) for n, label in enumerate(labels.split(","))]
    return found


def _fit_number(
    head: str, matrix: sparse.csr_matrix, targets: Sequence[str], weights: Vectors, s: Settings
) -> dict[str, Vectors]:
    model = Ridge(s.ridge_penalty, random_state=SEED)
    model.fit(matrix, np.array(targets, float), weights)
    return {head: np.append(model.coef_, model.intercept_)}


def _fit_choice(
    head: str, matrix: sparse.csr_matrix, targets: Sequence[str], weights: Vectors, s: Settings
) -> dict[str, Vectors]:
    # Halfway to balanced: how often a label was written says little of how often it is met.
    counts = Counter(targets)
    shares = {label: (len(targets) / len(counts) / n) ** 0.5 for label, n in counts.items()}
    model = LogisticRegression(C=s.inverse_penalty, class_weight=shares, max_iter=500)
    model.fit(matrix, targets, weights)
    columns = np.column_stack([model.coef_, model.intercept_])
    if len(model.classes_) == 2:
        # With two labels, scikit-learn scores the second against a first that is zero.
        columns = np.vstack([np.zeros_like(columns), columns])
    return {f"{head}={label}": row for label, row in zip(model.classes_, columns, strict=True)}
