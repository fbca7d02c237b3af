"""Runs both stages of the search: the index picks a few excerpts, and the ranker reads them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search import candidates
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt, excerpt_around
from novaberg_gedaechtnis.domain.search.hits import (
    Hit,
    Ranking,
    answer_signs,
    fit_signs,
    ranked,
    reworded,
)
from novaberg_gedaechtnis.domain.search.index import Index, Weights
from novaberg_gedaechtnis.domain.search.owners import is_not_the_users, is_not_theirs
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_models.encoder import Vectors, encode
from novaberg_models.questions import encode_questions
from novaberg_models.ranker import judge

ReadTurns = Callable[[Collection[int]], Awaitable[Sequence[Passage]]]

_PASSAGES_AN_EXCERPT = 4


@dataclass(frozen=True)
class _Judging:
    question: Question
    index: Index
    scores: candidates.Scores
    read_turns: ReadTurns

    async def extend(self, hits: list[Hit], scores: Vectors, count: int) -> list[Hit]:
        """`hits`, and as many more of the excerpts that score best."""
        places = candidates.best_places(scores, _PASSAGES_AN_EXCERPT * (count + len(hits)))
        passages = await self.read_turns({int(self.index.turns[place]) for place in places})
        by_id = {passage.episode.id: passage for passage in passages}
        seen = {passage.episode.id for hit in hits for passage in hit.excerpt.passages}
        chosen: list[tuple[Excerpt, int]] = []
        for place in places:
            passage = by_id.get(self.index.ids[place])
            if passage and passage.episode.id not in seen and len(chosen) < count:
                message = [p for p in passages if p.episode.turn == passage.episode.turn]
                chosen.append((excerpt_around(passage, message), place))
                seen.update(p.episode.id for p in chosen[-1][0].passages)
        return ranked([*hits, *await asyncio.to_thread(self._judge, chosen)])

    def assess(self, hits: Sequence[Hit]) -> Ranking:
        question, best = self.question, hits[0].excerpt
        alone = judge(reworded(question.text, question, self._people, best), best.text)
        unnamed = judge(question.about("jemand"), best.text)
        return Ranking(hits, answer_signs(question, hits[0], alone, unnamed, self._matter))

    @cached_property
    def _people(self) -> list[set[str]]:
        return [self.index.with_aliases(named.keys) for named in self.question.people]

    @cached_property
    def _names_known_people(self) -> bool:
        """A nickname that no passage knows may still mean anyone."""
        are_known = (self.index.by_person(keys).any() for keys in self._people)
        return self.question.names_someone and all(are_known)

    @cached_property
    def _matter(self) -> Weights:
        return self.index.weights(self.question.about(""))

    def _judge(self, chosen: Sequence[tuple[Excerpt, int]]) -> list[Hit]:
        question, lead_in, hits = self.question, self.index.weights(self.question.lead_in), []
        for excerpt, place in chosen:
            verdict = judge(reworded(question.whole, question, self._people, excerpt), excerpt.text)
            signs = fit_signs(excerpt, verdict, question, self._people, self._matter, lead_in)
            cosine = {"cosine": float(self.scores.cosines[place])}
            is_foreign = is_not_the_users(excerpt, question, self._matter) or (
                self._names_known_people
                and is_not_theirs(excerpt, signs, self._people, self._matter)
            )
            vector = self.index.vector(place)
            hits.append(Hit(excerpt, verdict, vector, {**signs, **cosine}, is_foreign))
        return hits


async def rank(question: Question, index: Index, read_turns: ReadTurns, tuning: Tuning) -> Ranking:
    if not index.ids:
        return Ranking()

    def score() -> candidates.Scores:
        return candidates.score(index, question, *encode_questions([question.text, question.whole]))

    judging = _Judging(question, index, await asyncio.to_thread(score), read_turns)
    count = tuning.ranked * (2 if question.act == "all" else 1)
    hits = await judging.extend([], judging.scores.total, count)
    if not hits:
        return Ranking()
    text, turn = hits[0].passage.episode.inhalt, hits[0].excerpt.turn

    def follow() -> Vectors:
        return candidates.successors(index, judging.scores, text, encode([text])[0], turn)

    hits = await judging.extend(hits, await asyncio.to_thread(follow), tuning.ranked_later)
    return await asyncio.to_thread(judging.assess, hits)
