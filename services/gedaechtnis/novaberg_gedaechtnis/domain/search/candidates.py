"""The first stage: which few passages are worth the ranker's time."""

from dataclasses import dataclass

import numpy as np

from novaberg_gedaechtnis.domain.search.index import Index
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_models.encoder import Vectors

_LEAD_IN, _MESSAGE, _PERSON, _TIME, _MEANING = 0.5, 0.5, 1.0, 1.5, 2.5


@dataclass(frozen=True)
class Scores:
    """One value for each passage of the index."""

    total: Vectors
    cosines: Vectors


def score(index: Index, question: Question, asked: Vectors, whole: Vectors) -> Scores:
    """`asked` is the meaning of the asking words, and `whole` that with their lead-in."""
    weights, cosines = index.weights(question.text), index.by_meaning((asked + whole) / 2)
    by_words = index.by_words(weights) + _LEAD_IN * index.by_words(index.weights(question.lead_in))
    total = standard(by_words) + _MEANING * standard(cosines)
    for named in question.people:
        total += _PERSON * index.by_person(index.with_aliases(named.keys))
    if question.period:
        total += _TIME * index.by_time(question.period)
    total[~index.may_mean(question)] = -np.inf
    # A question's words may be spread over several passages of one message.
    return Scores(total + _MESSAGE * standard(_of_message(index, by_words)), cosines)


def successors(index: Index, scores: Scores, text: str, vector: Vectors, turn: int) -> Vectors:
    """An update seldom repeats the question's words, but often those of what it updates."""
    alike = standard(index.by_words(index.weights(text))) + standard(index.by_meaning(vector))
    return np.where(index.turns > turn, alike + scores.total / 3, -np.inf).astype(np.float32)


def best_places(scores: Vectors, count: int) -> list[int]:
    """Of equals, the newer comes first."""
    order = np.argsort(scores, kind="stable")[::-1][:count]
    return [int(place) for place in order if np.isfinite(scores[place])]


def standard(scores: Vectors) -> Vectors:
    result: Vectors = (scores - scores.mean()) / (scores.std() or 1)
    return result


def _of_message(index: Index, scores: Vectors) -> Vectors:
    _, message, size = np.unique(index.turns, return_inverse=True, return_counts=True)
    summed: Vectors = (np.bincount(message, scores) / np.sqrt(size))[message].astype(np.float32)
    return summed
