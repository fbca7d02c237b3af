"""The second stage: how well each excerpt fits the question, and whether the best answers it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search.calibration import Signs, logit
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt
from novaberg_gedaechtnis.domain.search.index import Weights
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_german.text.words import content_words
from novaberg_models.encoder import Vectors
from novaberg_models.ranker import Verdict

_SPAN_LIMIT = 10
_SIGNS_OF_AN_ANSWER = (
    "span",
    "cosine",
    "matter_in_excerpt",
    "rare_words_of_question",
    "rare_words_of_lead_in",
    "told_while_asking",
)


@dataclass(frozen=True)
class Hit:
    excerpt: Excerpt
    verdict: Verdict
    vector: Vectors
    """Of the passage by which the index found it."""
    signs: Signs
    """What speaks for and against it."""
    is_someone_elses: bool = False

    @property
    def fit(self) -> float:
        return logit("fit", self.signs)

    @property
    def answer(self) -> str:
        return self.excerpt.text[self.verdict.start : self.verdict.end]

    @property
    def passage(self) -> Passage:
        """The one in which the answer stands."""
        return self.excerpt.passage_at(self.verdict.start)


@dataclass(frozen=True)
class Ranking:
    hits: Sequence[Hit] = ()
    """Best first."""
    signs: Signs | None = None
    """Whether the best one answers. Being the nearest does not say so."""

    def chance(self, hit: Hit) -> float:
        answers = 1 / (1 + math.exp(-logit("answers", self.signs or {})))
        return answers * math.exp(hit.fit - self.hits[0].fit)


def reworded(text: str, question: Question, people: Sequence[set[str]], excerpt: Excerpt) -> str:
    """The ranker cannot know that "Papa" is Werner, so it is asked in the excerpt's words."""
    told = set(content_words(excerpt.text))
    for named, keys in zip(question.people, people, strict=True):
        if told.isdisjoint(content_words(named.words)) and (there := excerpt.names(keys)):
            text = text.replace(named.words, there)
    return text


def fit_signs(
    excerpt: Excerpt,
    verdict: Verdict,
    question: Question,
    people: Sequence[set[str]],
    matter: Weights,
    lead_in: Weights,
) -> Signs:
    own = Excerpt((excerpt.passage_at(verdict.start),))
    telling, answer = own.passages[0].telling, excerpt.text[verdict.start : verdict.end]
    is_beside = any(own.names(keys) for keys in people)
    return {
        "ranker": verdict.score,
        "span": _limited(verdict.span_score),
        "matter_in_excerpt": matter.share_in(excerpt.text),
        "matter_in_passage": matter.share_in(own.text),
        "rare_words_of_question": matter.rarest_in(excerpt.text),
        "rare_words_of_lead_in": lead_in.rarest_in(excerpt.text),
        "person_beside_answer": is_beside,
        "person_absent": any(not excerpt.names(keys) for keys in people),
        "other_person_beside_answer": bool(people and telling.personen) and not is_beside,
        "asks_nobody_but_tells_of_someone": bool(telling.personen) and not people,
        "answer_repeats_question": set(content_words(answer)) <= set(content_words(question.whole)),
        "told_while_asking": telling.art == "frage" or telling.beim_fragen,
    }


def answer_signs(
    question: Question, best: Hit, alone: Verdict, unnamed: Verdict, matter: Weights
) -> Signs:
    """The best hit is read twice more: for the asking words `alone`, and for them `unnamed`.

    The ranker rates a text highly for the right name or lead-in, even if the thing is missing.
    """
    never_said = matter.rarity[~matter.is_known].sum() / (matter.rarity.sum() or 1)
    return {
        **{name: best.signs[name] for name in _SIGNS_OF_AN_ANSWER},
        "ranker": max(best.verdict.score, alone.score),
        "ranker_unnamed": unnamed.score,
        "span_unnamed": _limited(unnamed.span_score),
        "names_someone": question.names_someone,
        "matter_never_said": float(never_said),
    }


def ranked(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (-hit.fit, -hit.excerpt.turn))


def _limited(span_score: float) -> float:
    return max(-_SPAN_LIMIT, min(_SPAN_LIMIT, span_score))
