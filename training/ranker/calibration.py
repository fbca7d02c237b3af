"""Fit how likely a hit is to answer, on the lives: `python -m training.ranker.calibration`.

Each question searches the messages before it, as the product would. The ranker has seen none.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from uuid import uuid4
from zoneinfo import ZoneInfo

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from novaberg_contracts.gedaechtnis import Episode
from novaberg_gedaechtnis.domain.passages import Passage, cut
from novaberg_gedaechtnis.domain.search import choosing, hits
from novaberg_gedaechtnis.domain.search.index import Block, Index, Indexed
from novaberg_gedaechtnis.domain.search.question import Question, question_in
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_gedaechtnis.ranking import rank
from novaberg_german.segments import tag
from novaberg_german.text.names import fold
from novaberg_models.encoder import encode
from training.tagger.corpus import Message, read_corpus

ZONE = "Europe/Berlin"
_HEADER = "# The weights of a logistic regression, written by `training.ranker.calibration`.\n"


@dataclass(frozen=True)
class Asked:
    message: Message
    question: Question
    index: Index
    hits: list[hits.Hit]

    def is_answered_by(self, text: str, *, wholly: bool = False) -> bool:
        parts = [part.split("|") for part in fold(self.message.answer).split("&") if part.strip()]
        held = [any(option.strip() in fold(text) for option in part) for part in parts]
        return bool(held) and (all(held) if wholly else any(held))


async def ask_all(life: Sequence[Message]) -> AsyncIterator[Asked]:
    passages: list[Passage] = []
    rows: list[Indexed] = []

    async def read_turns(turns: Collection[int]) -> list[Passage]:
        return [passage for passage in passages if passage.episode.turn in turns]

    for turn, message in enumerate(life, 1):
        assert message.day is not None
        text, at = message.text, datetime.combine(message.day, time(18), ZoneInfo(ZONE))
        if message.area and rows:
            question, index = question_in(text, tag(text), at, ZONE), Index([Block(rows)])
            yield Asked(message, question, index, await rank(question, index, read_turns, Tuning()))
        for each in cut(text, tag(text), at, ZONE):
            said = {"id": uuid4(), "turn": turn, "gesagt": at, "beobachter": "user"}
            episode = Episode(**said, inhalt=each.text, zeit=each.zeit, telling=each.telling)
            people = [named.keys for named in each.telling.personen]
            days = (at, each.zeit.start if each.zeit else at)
            passages.append(Passage(episode))
            rows.append(Indexed(episode.id, turn, each.text, people, days, encode([each.text])[0]))


def fit(questions: Sequence[Asked]) -> dict[str, float]:
    """A day is no word of its passage, and an earlier value answers too, so those are left out."""
    labelled = [
        (hit.signs, asked.is_answered_by(hit.excerpt.text))
        for asked in questions
        for hit in asked.hits
        if asked.message.area != "when"
        and (asked.message.area != "change" or asked.is_answered_by(hit.excerpt.text))
    ]
    names = DictVectorizer(sparse=False)
    signs = names.fit_transform([signs for signs, _ in labelled])
    model = LogisticRegression(C=3, max_iter=5000).fit(signs, [right for _, right in labelled])
    weights = dict(zip(names.feature_names_, model.coef_[0], strict=True))
    return {
        name: round(float(w), 3) for name, w in ({"bias": model.intercept_[0]} | weights).items()
    }


def is_right(asked: Asked, tuning: Tuning) -> bool:
    chosen = choosing.choose(asked.question, hits.ranked(asked.hits), tuning)
    quotes = choosing.quotes(chosen, asked.index.weights(asked.question.whole))
    if asked.message.area == "unknown":
        return not quotes
    return asked.is_answered_by(" ".join(quote.inhalt for quote in quotes), wholly=True)


def report(questions: Sequence[Asked], tuning: Tuning) -> str:
    scored = [asked for asked in questions if asked.message.area != "when"]
    total = Counter(asked.message.area for asked in scored)
    right = Counter(asked.message.area for asked in scored if is_right(asked, tuning))
    return ", ".join(f"{area} {right[area]}/{count}" for area, count in total.items())


async def ask_lives() -> list[Asked]:
    lives = [life for name, life in read_corpus().items() if name.startswith("lives/")]
    return [asked for life in lives async for asked in ask_all(life)]


def main() -> None:
    questions = asyncio.run(ask_lives())
    weights = fit(questions)
    lines = (f"{name} = {weight}\n" for name, weight in weights.items())
    Path(str(hits.CALIBRATION)).write_text(_HEADER + "".join(lines), "utf-8")
    hits.WEIGHTS.update(weights)
    for threshold in (0.1, 0.2, 0.3, 0.4, 0.5):
        print(f"answer_from={threshold}: {report(questions, Tuning(answer_from=threshold))}")


if __name__ == "__main__":
    main()
