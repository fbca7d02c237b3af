"""The second stage: how likely an excerpt is to answer. The weights are fitted on lives."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt
from novaberg_gedaechtnis.domain.search.index import Weights
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_german.text.words import content_words
from novaberg_models.ranker import Verdict

CALIBRATION = files(__package__) / "calibration.toml"
WEIGHTS: dict[str, float] = tomllib.loads(CALIBRATION.read_text("utf-8"))


@dataclass(frozen=True)
class Hit:
    excerpt: Excerpt
    verdict: Verdict
    signs: dict[str, float]
    """What speaks for and against it."""

    @property
    def chance(self) -> float:
        logit = sum(WEIGHTS.get(name, 0) * value for name, value in self.signs.items())
        return 1 / (1 + math.exp(-logit - WEIGHTS["bias"]))

    @property
    def answer(self) -> str:
        return self.excerpt.text[self.verdict.start : self.verdict.end]

    @property
    def passage(self) -> Passage:
        """The one in which the answer stands."""
        return self.excerpt.passages[self.excerpt.place_of(self.verdict.start)]


def reworded(question: Question, people: Sequence[set[str]], excerpt: Excerpt) -> str:
    """The ranker cannot know that "Papa" is Werner, so it is asked in the excerpt's words."""
    text, told = question.whole, set(content_words(excerpt.text))
    for named, keys in zip(question.people, people, strict=True):
        if told.isdisjoint(content_words(named.words)) and (there := excerpt.names(keys)):
            text = text.replace(named.words, there)
    return text


def hit_of(
    excerpt: Excerpt,
    verdict: Verdict,
    question: Question,
    people: Sequence[set[str]],
    weights: Weights,
    cosine: float,
) -> Hit:
    hit = Hit(excerpt, verdict, {})
    own, telling = Excerpt((hit.passage,)), hit.passage.telling
    answer = content_words(hit.answer)
    is_absent = any(not excerpt.names(keys) for keys in people)
    is_beside = any(own.names(keys) for keys in people)
    signs = {
        "ranker": verdict.score,
        "span": max(-10, min(10, verdict.span_score)),
        "cosine": cosine,
        "words_in_excerpt": weights.share_in(excerpt.text),
        "words_in_passage": weights.share_in(own.text),
        "words_never_said": float(weights.rarity[~weights.is_known].sum())
        / float(weights.rarity.sum() or 1),
        "asks_about_someone": bool(people),
        "person_beside_answer": is_beside,
        "person_absent": is_absent,
        "other_person_beside_answer": bool(people and telling.personen) and not is_beside,
        "asks_nobody_but_tells_of_someone": bool(telling.personen) and not people,
        "answer_repeats_question": set(answer) <= set(content_words(question.whole)),
        "is_change": "change" in telling.marks,
        "is_question": telling.art == "frage",
        "asks_all": question.act == "all",
        "asks_when": question.act == "when",
    }
    return replace(hit, signs={name: float(value) for name, value in signs.items()})


def ranked(hits: Sequence[Hit]) -> list[Hit]:
    """Best first. A hit counts for more the further it is ahead of the others."""
    result = []
    for hit in hits:
        rivals = [other for other in hits if other is not hit]
        behind = {
            f"{name}_behind_best": max(0, *(o.signs[name] - hit.signs[name] for o in rivals), 0)
            for name in ("ranker", "cosine", "words_in_excerpt")
        }
        result.append(replace(hit, signs=hit.signs | behind))
    return sorted(result, key=lambda hit: (-hit.chance, -hit.excerpt.turn))
