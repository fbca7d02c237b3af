"""The tagger: the encoder, fine-tuned to label each word of a message."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import get_args

import numpy as np

from novaberg_contracts.segments import Mark, SegmentAct, SpanKind
from novaberg_models.network import END, START, Network, Vectors, once, word_pieces
from novaberg_models.published import TAGGER_GRAPH, encoder_folder

ACTS: tuple[SegmentAct, ...] = get_args(SegmentAct)
MARKS: tuple[Mark, ...] = get_args(Mark)
SPAN_KINDS: tuple[SpanKind, ...] = get_args(SpanKind)

# A word's scores, in the order of the graph's columns. Of the span columns the first says
# "outside", and each kind has two: the word begins such a span, or goes on with it.
_EDGES = list(accumulate((1, len(ACTS), len(MARKS), 1 + 2 * len(SPAN_KINDS))))
OPENS_SEGMENT, LABELS = 0, _EDGES[-1]
ACT_COLUMNS, MARK_COLUMNS, SPAN_COLUMNS = (slice(*_EDGES[n : n + 2]) for n in range(3))

_WINDOW, _MARGIN = 96, 16
"""In words. Those at the margin of a window are labelled by the next one, which sees more."""
_MOST_TOKENS = 510


@once
def load_tagger() -> Network:
    """It starts from the encoder's token vectors, which training left alone."""
    return Network(TAGGER_GRAPH, encoder_folder())


def score_words(words: Sequence[str]) -> Vectors:
    """A row of logits for each word."""
    pieces = word_pieces(words)
    rows = [_run(pieces[seen])[kept] for seen, kept in _windows(len(words))]
    return np.concatenate(rows) if rows else np.zeros((0, LABELS), np.float32)


def _windows(count: int) -> Iterator[tuple[slice, slice]]:
    done = 0
    while done < count:
        start = max(0, done - _MARGIN)
        end = start + _WINDOW
        until = count if end >= count else end - _MARGIN
        yield slice(start, end), slice(done - start, until - start)
        done = until


def _run(pieces: Sequence[list[int]]) -> Vectors:
    if sum(map(len, pieces)) > _MOST_TOKENS:
        pieces = [word[: _MOST_TOKENS // _WINDOW] for word in pieces]
    (scores,) = load_tagger().run([START, *chain.from_iterable(pieces), END])
    return scores[list(accumulate(map(len, pieces[:-1]), initial=1))]
