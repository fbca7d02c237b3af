"""Reads the examples, and makes pairs of a question and a text from them."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from novaberg_models.ranker import paired
from training.spelling import random_style

_NEIGHBOURS, _SAME_VOICE = 6, 40


@dataclass(frozen=True)
class Example:
    text: str
    answered: list[tuple[str, str]]
    unanswered: list[str]


@dataclass(frozen=True)
class Sample:
    ids: list[int]
    answer: tuple[int, int] | None
    """The first token of its first word, and of its last."""


def read_examples() -> list[Example]:
    examples = []
    for path in sorted(Path(__file__).parent.glob("questions/*.txt")):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            kind, _, words = line.strip().partition(" ")
            if kind == ">":
                examples.append(Example(words, [], []))
            elif kind == "+":
                question, _, answer = words.partition(" => ")
                examples[-1].answered.append((question, answer))
            elif kind == "-":
                examples[-1].unanswered.append(words)
    return examples


def near_misses(examples: Sequence[Example], chance: random.Random) -> Iterator[Sample]:
    """One epoch. The ranker must also refuse what a search by words would bring it."""
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(5, 5), binary=True)
    texts = grams.fit_transform([example.text for example in examples])
    for example in examples:
        for question, answer in example.answered:
            yield _sample(question, example.text, answer, chance)
        for question in example.unanswered:
            yield _sample(question, example.text, None, chance)
        if not example.answered:
            continue
        question, answer = chance.choice(example.answered)
        likeness = (texts @ grams.transform([question]).T).toarray().ravel()
        other = examples[chance.choice(likeness.argsort()[-_NEIGHBOURS:])]
        if answer.lower() not in other.text.lower():
            yield _sample(question, other.text, None, chance)
        if chance.random() < 0.25:
            # An earlier question about the same thing lies nearest of all, and answers nothing.
            asked = chance.choice([question, *example.unanswered])
            yield _sample(question, asked, None, chance)


def strangers(examples: Sequence[Example], chance: random.Random) -> Iterator[Sample]:
    """One epoch in which each question also meets a text on something else.

    Answered questions use other words than their text, and near misses do not. From those alone,
    the ranker concludes that a text answers if it has nothing in common with the question.
    """
    for place, example in enumerate(examples):
        nearby = [
            *examples[max(0, place - _SAME_VOICE) : place],
            *examples[place + 1 :][:_SAME_VOICE],
        ]
        for question, answer in chance.sample(example.answered, min(2, len(example.answered))):
            yield _sample(question, example.text, answer, chance)
            if answer.lower() not in (other := chance.choice(nearby).text).lower():
                yield _sample(question, other, None, chance)
        for question in chance.sample(example.unanswered, min(1, len(example.unanswered))):
            yield _sample(question, example.text, None, chance)


def _sample(question: str, text: str, answer: str | None, chance: random.Random) -> Sample:
    restyle = random_style(chance)
    words = list(re.finditer(r"\S+", text))
    ids, word_of = paired(restyle(question), [restyle(word[0]) for word in words])
    if answer is None:
        return Sample(ids, None)
    start = text.index(answer)
    inside = [n for n, w in enumerate(words) if w.end() > start and w.start() < start + len(answer)]
    before = len(ids) - 1 - len(word_of)
    return Sample(ids, (before + word_of.index(inside[0]), before + word_of.index(inside[-1])))
