"""Fits the heads by kernel ridge regression. The numbers were chosen by cross-validation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_extraction import DictVectorizer
from sklearn.kernel_ridge import KernelRidge

from novaberg_models.encoder import Vectors
from novaberg_perception.engines.embedded.features import unit_rows
from novaberg_perception.engines.embedded.heads import Heads, Landmarks
from training.perception.corpus import CHOICES, NUMBERS, Example

SEED = 7

_AXES = 256
_PENALTY = 0.6
_LEAST_COUNT = 2
_IMPLIED_WEIGHT = 0.25
_FILLING_WEIGHT = 0.4
# Each kind of feature's share in the kernel.
_MEANING = 6.0
_TERMS = {"word": 0.6, "gram": 0.6, "feeling": 0.15, "anlass": 0.15, "danger": 0.2, "form": 0.1}


@dataclass(frozen=True)
class Sample:
    example: Example
    meaning: Vectors
    terms: dict[str, float]


def fit(samples: Sequence[Sample], heads: Sequence[str] = (*CHOICES, *NUMBERS)) -> Heads:
    meanings = np.array([sample.meaning for sample in samples])
    landmarks = _landmarks(meanings)
    counts = Counter(term for sample in samples for term in sample.terms)
    vectorizer = DictVectorizer(dtype=np.float32)
    vectorizer.fit([{term: 1 for term, count in counts.items() if count >= _LEAST_COUNT}])
    terms = vectorizer.transform([sample.terms for sample in samples])
    shares = np.array([_TERMS[t.partition(":")[0]] for t in vectorizer.feature_names_], np.float32)
    shared = terms.multiply(shares).T.tocsr()
    # The constant gives the heads their bias.
    kernel = _MEANING * landmarks.likeness(meanings) + (terms @ shared).toarray() + 1
    kernel = (kernel + kernel.T) / 2
    outputs = [output for head in heads for output in _outputs(head)]
    duals = np.hstack([_solve(kernel, [s.example for s in samples], head) for head in heads])
    weights = np.vstack([_MEANING * duals, shared @ duals, duals.sum(axis=0)])
    return Heads(landmarks, vectorizer.feature_names_, outputs, weights)


def _landmarks(meanings: Vectors) -> Landmarks:
    pca = PCA(_AXES, random_state=SEED).fit(meanings)
    # A coarse grid halves the size of the compressed file.
    points = np.round(unit_rows(pca.transform(meanings)) * 256) / 256
    return Landmarks(pca.mean_, pca.components_.T, points)


def _outputs(head: str) -> list[str]:
    return [f"{head}={label}" for label in CHOICES[head]] if head in CHOICES else [head]


def _solve(kernel: Vectors, examples: Sequence[Example], head: str) -> Vectors:
    """A row of coefficients for each example; zero for those that say nothing of this head."""
    rows = [row for row, e in enumerate(examples) if head in e.labels or head in e.implied]
    targets = [_target(examples[row], head) for row in rows]
    weights = [_weight(examples[row], head) for row in rows]
    model = KernelRidge(alpha=_PENALTY, kernel="precomputed")
    model.fit(kernel[np.ix_(rows, rows)], np.array(targets, np.float32), weights)
    duals = np.zeros((len(examples), len(_outputs(head))), np.float32)
    duals[rows] = model.dual_coef_
    return duals


def _target(example: Example, head: str) -> list[float]:
    """Of several labels, the first counts whole and the others half."""
    given = example.labels.get(head) or example.implied[head]
    if head in NUMBERS:
        return [float(given)]
    first, *others = given.split(",")
    return [1.0 if label == first else 0.5 if label in others else 0.0 for label in CHOICES[head]]


def _weight(example: Example, head: str) -> float:
    if head not in example.labels:
        return _IMPLIED_WEIGHT
    return 1.0 if example.text == example.line else _FILLING_WEIGHT
