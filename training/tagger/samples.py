"""A labelled message as the tokens and targets that training needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from novaberg_german.segments import words_of
from novaberg_models.network import END, START, word_pieces
from novaberg_models.tagger import ACTS, MARKS, SPAN_KINDS
from training.tagger.corpus import Line


@dataclass(frozen=True)
class Target:
    word: str
    opens: bool
    act: int
    marks: list[bool]
    span: int


@dataclass(frozen=True)
class Sample:
    ids: list[int]
    firsts: list[int]
    """The place of each word's first token, which carries its labels."""
    targets: list[Target]


def sample_of(lines: Sequence[Line]) -> Sample:
    targets = [target for line in lines for target in _targets(line)]
    pieces = word_pieces([target.word for target in targets])
    firsts = list(accumulate(map(len, pieces), initial=1))[:-1]
    return Sample([START, *chain.from_iterable(pieces), END], firsts, targets)


def _targets(line: Line) -> list[Target]:
    part_of = [n for n, (_, words) in enumerate(line.parts) for _ in words]
    targets: list[Target] = []
    before = None
    for word in words_of(line.text):
        part = next((n for n in part_of[word.start() : word.end()] if line.parts[n][0]), None)
        span = 0
        if part is not None:
            span = 1 + 2 * SPAN_KINDS.index(line.parts[part][0]) + (part == before)
        marks = [mark in line.marks for mark in MARKS]
        targets.append(Target(word[0], not targets, ACTS.index(line.act), marks, span))
        before = part
    return targets
