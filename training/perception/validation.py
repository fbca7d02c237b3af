"""Cross-validation: each sentence is scored by heads that were fitted without it."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.model_selection import GroupKFold

from novaberg_contracts.emotions import sector_of
from novaberg_perception.engines.embedded import decisions, feelings
from novaberg_perception.engines.embedded.heads import Scores
from training.perception.corpus import CHOICES, NUMBERS, Example
from training.perception.fitting import SEED, Sample, fit

Scored = list[tuple[Example, Scores]]


def held_out(samples: Sequence[Sample], heads: Sequence[str] = (*CHOICES, *NUMBERS)) -> Scored:
    scored: Scored = []
    lines = [sample.example.line for sample in samples]
    for train, test in GroupKFold(5, shuffle=True, random_state=SEED).split(samples, groups=lines):
        fitted = fit([samples[row] for row in train], heads)
        unseen = [samples[row] for row in test]
        scored += [(s.example, fitted.score(s.meaning, s.terms)) for s in unseen]
    return scored


def report(scored: Scored) -> Iterator[str]:
    for head in CHOICES:
        hits = [scores.best(head) in label.split(",") for label, scores in _given(scored, head)]
        yield f"{head}: {np.mean(hits):.2f} of {len(hits)} right"
    for head in NUMBERS:
        errors = [abs(scores.number(head) - float(n)) for n, scores in _given(scored, head)]
        yield f"{head}: mean error {np.mean(errors):.2f}"
    for truth in CHOICES["gefahr"]:
        raised = [decisions.gefahr(s, e.text) for e, s in scored if e.labels.get("gefahr") == truth]
        yield f"gefahr={truth}: raised for {sum(raised)} of {len(raised)}"
    confusion = sector_confusion(scored)
    yield f"sector: {confusion.trace() / confusion.sum():.2f} right; rows are true, 0 is neutral"
    yield str(confusion)


def sector_confusion(scored: Scored) -> np.ndarray:
    confusion = np.zeros((9, 9), int)
    for label, scores in _given(scored, "emotion"):
        found = sector_of(feelings.emotion(scores.votes("emotion")))
        confusion[sector_of(label.partition(",")[0]) or 0, found or 0] += 1
    return confusion


def _given(scored: Scored, head: str) -> list[tuple[str, Scores]]:
    return [(example.labels[head], scores) for example, scores in scored if head in example.labels]
