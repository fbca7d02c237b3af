"""The ranker: a cross-encoder that says whether a text answers a question, and with which words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from novaberg_models.network import END, START, Network, once, word_pieces
from novaberg_models.published import GRAPH, ranker_folder

_QUESTION_TOKENS, _TEXT_TOKENS, _ANSWER_TOKENS = 64, 192, 30
_FIRST_POSITION = 2
"""XLM-R keeps the positions before it for padding."""


@dataclass(frozen=True)
class Verdict:
    score: float
    """The logit that the text answers."""
    span_score: float
    """How much likelier the best words are than none at all. A second opinion."""
    start: int
    end: int
    """With `start`, where the words stand that come nearest to an answer."""


@once
def load_ranker() -> Network:
    """The process's one ranker, fetched first if need be. Raises DownloadError."""
    folder = ranker_folder()
    return Network(folder / GRAPH, folder, _FIRST_POSITION)


def paired(question: str, words: Sequence[str]) -> tuple[list[int], list[int]]:
    """The tokens of both, and for each token of the text, which come last but one, its word."""
    asked = list(chain.from_iterable(word_pieces(question.split())))[-_QUESTION_TOKENS:]
    told = [(n, piece) for n, word in enumerate(word_pieces(words)) for piece in word]
    told = told[:_TEXT_TOKENS]
    return [START, *asked, END, END, *(piece for _, piece in told), END], [n for n, _ in told]


@lru_cache(maxsize=256)
def judge(question: str, text: str) -> Verdict:
    """It blocks for some milliseconds. The text must hold a word."""
    words = list(re.finditer(r"\S+", text))
    ids, word_of = paired(question, [word[0] for word in words])
    score, spans = load_ranker().run(ids)
    starts, ends = spans[-1 - len(word_of) : -1].T
    lengths = np.arange(len(ends)) - np.arange(len(starts))[:, None]
    both = np.where((lengths >= 0) & (lengths < _ANSWER_TOKENS), starts[:, None] + ends, -np.inf)
    first, last = np.unravel_index(both.argmax(), both.shape)
    start, end = words[word_of[first]].start(), words[word_of[last]].end()
    return Verdict(score.item(), float(both.max() - spans[0].sum()), start, end)
