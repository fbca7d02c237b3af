"""Fit how the search's signs add up, on the lives: `python -m training.ranker.calibration`.

Each question searches the messages before it, as the product would. The ranker has seen none.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from functools import partial
from pathlib import Path
from uuid import uuid4
from zoneinfo import ZoneInfo

import numpy as np
from scipy.optimize import minimize  # type: ignore[import-untyped]
from scipy.special import logsumexp  # type: ignore[import-untyped]
from sklearn.feature_extraction import DictVectorizer

from novaberg_contracts.gedaechtnis import Episode
from novaberg_gedaechtnis.domain.passages import Passage, cut
from novaberg_gedaechtnis.domain.search import calibration, choosing
from novaberg_gedaechtnis.domain.search.calibration import Signs
from novaberg_gedaechtnis.domain.search.hits import Ranking
from novaberg_gedaechtnis.domain.search.index import Block, Index, Indexed
from novaberg_gedaechtnis.domain.search.question import Question, question_in
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.ranking import rank
from novaberg_german.segments import tag
from novaberg_german.text.names import fold
from novaberg_models.encoder import encode
from training.tagger.corpus import Message, read_corpus

ZONE = "Europe/Berlin"
_HEADER = "# Written by `training.ranker.calibration`.\n"
_PENALTY = 0.15
_NATURAL, _NATURAL_WEIGHT = "lives/f", 3
"""These ask as people do. The other lives avoid the answer's words on purpose."""
_LEAST_FOR_WORDS = 1.5
"""For the same reason, the fit would give the shared words no weight."""
_UNTOLD_STEP = 2
"""People seldom ask for what they never told, so only some of those questions count."""

Choice = tuple[Sequence[Signs], Sequence[bool]]
"""The options, and which of them are right."""


@dataclass(frozen=True)
class Asked:
    message: Message
    question: Question
    index: Index
    ranking: Ranking

    def is_answered_by(self, text: str, *, wholly: bool = False) -> bool:
        parts = [part.split("|") for part in fold(self.message.answer).split("&") if part.strip()]
        held = [any(option.strip() in fold(text) for option in part) for part in parts]
        return bool(held) and (all(held) if wholly else any(held))

    @property
    def right(self) -> list[bool]:
        return [self.is_answered_by(hit.excerpt.text) for hit in self.ranking.hits]


async def ask_all(life: Sequence[Message]) -> AsyncIterator[Asked]:
    """A detail is asked for twice: the second time, as if it had never been told."""
    passages: list[Passage] = []
    rows: list[Indexed] = []

    async def read_turns(turns: Collection[int]) -> list[Passage]:
        return [passage for passage in passages if passage.episode.turn in turns]

    async def ask(message: Message, question: Question, among: Sequence[Indexed]) -> Asked:
        index = Index([Block(among)])
        return Asked(message, question, index, await rank(question, index, read_turns, Tuning()))

    for turn, message in enumerate(life, 1):
        assert message.day is not None
        text, at = message.text, datetime.combine(message.day, time(18), ZoneInfo(ZONE))
        if message.area not in (None, "when") and rows:
            yield (asked := await ask(message, question_in(text, tag(text), at, ZONE), rows))
            told = {row.turn for row in rows if asked.is_answered_by(row.text)}
            if message.area == "detail" and (rest := [r for r in rows if r.turn not in told]):
                yield await ask(replace(message, area="untold"), asked.question, rest)
        for each in cut(text, tag(text), at, ZONE):
            said = {"id": uuid4(), "turn": turn, "gesagt": at, "beobachter": "user"}
            episode = Episode(**said, inhalt=each.text, zeit=each.zeit, telling=each.telling)
            people = [named.keys for named in each.telling.personen]
            days = (at, each.zeit.start if each.zeit else at)
            passages.append(Passage(episode))
            rows.append(Indexed(episode.id, turn, each.text, people, days, encode([each.text])[0]))


def fit(questions: Sequence[Asked]) -> dict[str, dict[str, float]]:
    answerable = [q for q in questions if q.message.area in ("detail", "change") and any(q.right)]
    unanswerable = [q for q in questions if q.message.area == "unknown"]
    unanswerable += [q for q in questions if q.message.area == "untold"][::_UNTOLD_STEP]
    details = [q for q in answerable if q.message.area == "detail"]
    answers = [
        *(_whether(asked, True) for asked in answerable if any(asked.right[:2])),
        *(_whether(asked, False) for asked in unanswerable),
    ]
    rankings = [([hit.signs for hit in q.ranking.hits], q.right) for q in details]
    return {
        "fit": _weights(rankings, least_for_words=_LEAST_FOR_WORDS),
        "answers": _weights(answers),
        "second": _weights([_second(asked) for asked in answerable]),
        "listed": _weights(
            [c for q in questions if q.message.area == "combine" for c in _listed(q)]
        ),
    }


def _whether(asked: Asked, answers: bool) -> Choice:
    return [{}, {"bias": 1, **(asked.ranking.signs or {})}], [not answers, answers]


def _second(asked: Asked) -> Choice:
    (best, *others), (is_enough, *right) = asked.ranking.hits, asked.right
    options = [{"bias": 1, **signs} for signs in choosing.second_signs(best, others, asked.index)]
    return [{}, *options], [is_enough, *(each and not is_enough for each in right)]


def _listed(asked: Asked) -> Iterator[Choice]:
    all_signs = choosing.listed_signs(asked.ranking.hits, asked.index)
    for signs, is_right in zip(all_signs, asked.right, strict=True):
        yield [{}, {"bias": 1, **signs}], [not is_right, is_right]


def _weights(choices: Sequence[Choice], least_for_words: float = 0) -> dict[str, float]:
    """Those under which a softmax over each choice's options likeliest picks a right one."""
    names = DictVectorizer(sparse=False).fit([s for options, _ in choices for s in options])
    arrays = [(names.transform(options), np.array(right)) for options, right in choices]
    start = np.zeros(len(names.feature_names_))
    # Shared words must never count against a passage, whatever a few near misses suggest.
    least = {"matter_in_excerpt": least_for_words, "matter_in_passage": 0}
    bounds = [(least.get(name), None) for name in names.feature_names_]
    fitted = minimize(partial(_loss, arrays), start, jac=True, bounds=bounds).x
    return {name: round(float(w), 3) for name, w in zip(names.feature_names_, fitted, strict=True)}


def _loss(
    choices: Sequence[tuple[np.ndarray, np.ndarray]], weights: np.ndarray
) -> tuple[float, np.ndarray]:
    loss, slope = _PENALTY * weights @ weights, 2 * _PENALTY * weights
    for signs, right in choices:
        for sign, among in ((1, signs), (-1, signs[right])):
            total = logsumexp(scores := among @ weights)
            loss, slope = loss + sign * total, slope + sign * np.exp(scores - total) @ among
    return loss, slope


def is_right(asked: Asked, tuning: Tuning) -> bool:
    chosen = choosing.choose(asked.question, asked.ranking, asked.index, tuning)
    quotes = choosing.quotes(chosen, asked.ranking, asked.index.weights(asked.question.whole))
    if asked.message.area in ("unknown", "untold"):
        return not quotes
    return asked.is_answered_by(" ".join(quote.inhalt for quote in quotes), wholly=True)


def report(questions: Sequence[Asked], tuning: Tuning) -> str:
    total = Counter(asked.message.area for asked in questions)
    right = Counter(asked.message.area for asked in questions if is_right(asked, tuning))
    return ", ".join(f"{area} {right[area]}/{count}" for area, count in total.items())


async def ask_lives() -> list[Asked]:
    questions = []
    for name, life in read_corpus().items():
        if name.startswith("lives/"):
            asked = [each async for each in ask_all(life)]
            questions += asked * (_NATURAL_WEIGHT if name.startswith(_NATURAL) else 1)
    return questions


def save(weights: dict[str, dict[str, float]]) -> None:
    tables = (
        f"\n[{decision}]\n" + "".join(f"{name} = {weight}\n" for name, weight in table.items())
        for decision, table in weights.items()
    )
    Path(str(calibration.FILE)).write_text(_HEADER + "".join(tables), "utf-8")
    calibration.WEIGHTS.update(weights)


def main() -> None:
    """Twice, as which hit is the best depends on the weights."""
    for _ in range(2):
        questions = asyncio.run(ask_lives())
        save(fit(questions))
    for threshold in (0.2, 0.3, 0.4, 0.5):
        print(f"answer_from={threshold}: {report(questions, Tuning(answer_from=threshold))}")


if __name__ == "__main__":
    main()
