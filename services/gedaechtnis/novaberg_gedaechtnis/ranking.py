"""Runs both stages of the search: the index picks a few excerpts, and the ranker reads them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass

from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search import candidates
from novaberg_gedaechtnis.domain.search.excerpts import Excerpt, excerpt_around
from novaberg_gedaechtnis.domain.search.hits import Hit, hit_of, ranked, reworded
from novaberg_gedaechtnis.domain.search.index import Index
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_models.encoder import Vectors, encode
from novaberg_models.ranker import judge

ReadTurns = Callable[[Collection[int]], Awaitable[Sequence[Passage]]]

_PASSAGES_AN_EXCERPT = 4


@dataclass(frozen=True)
class _Ranking:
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

    def _judge(self, chosen: Sequence[tuple[Excerpt, int]]) -> list[Hit]:
        people = [self.index.with_aliases(named.keys) for named in self.question.people]
        hits = []
        for excerpt, place in chosen:
            verdict = judge(reworded(self.question, people, excerpt), excerpt.text)
            cosine = float(self.scores.cosines[place])
            hits.append(
                hit_of(excerpt, verdict, self.question, people, self.scores.weights, cosine)
            )
        return hits


async def rank(
    question: Question, index: Index, read_turns: ReadTurns, tuning: Tuning
) -> list[Hit]:
    """Best first."""
    if not index.ids:
        return []

    def score() -> candidates.Scores:
        return candidates.score(index, question, *encode([question.text, question.whole]))

    ranking = _Ranking(question, index, await asyncio.to_thread(score), read_turns)
    count = tuning.ranked * (2 if question.act == "all" else 1)
    hits = await ranking.extend([], ranking.scores.total, count)
    if not hits:
        return []
    text, turn = hits[0].passage.episode.inhalt, hits[0].excerpt.turn

    def follow() -> Vectors:
        return candidates.successors(index, ranking.scores, text, encode([text])[0], turn)

    return await ranking.extend(hits, await asyncio.to_thread(follow), tuning.ranked_later)
