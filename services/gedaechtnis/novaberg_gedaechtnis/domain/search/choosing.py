"""Which of the hits she quotes, if any."""

from collections.abc import Sequence

from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.segments import UNASSERTED
from novaberg_gedaechtnis.domain.association import memory_of
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search.hits import Hit
from novaberg_gedaechtnis.domain.search.index import Weights
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_gedaechtnis.domain.tuning import Tuning

_QUOTE, _LISTED_QUOTE = 240, 115
"""In characters. Two of the one or four of the other leave a reply below 700."""
MOST_LISTED = 4


def choose(question: Question, hits: Sequence[Hit], tuning: Tuning) -> list[Hit]:
    """`hits` come best first."""
    usable = [hit for hit in hits if _may_answer(hit)]
    if not usable or usable[0].chance < tuning.answer_from:
        return []
    best, *others = _distinct(usable)
    if question.act in ("all", "about"):
        listed = [best, *(hit for hit in others if hit.chance >= tuning.list_from)][:MOST_LISTED]
        return sorted(listed, key=lambda hit: hit.excerpt.turn)
    if updates := [hit for hit in others if _updates(hit, best, tuning)]:
        return [max(updates, key=lambda hit: hit.excerpt.turn), best]
    close = [hit for hit in others[:1] if hit.chance >= tuning.close_share * best.chance]
    return sorted([best, *close], key=lambda hit: (not _is_asserted(hit), -hit.excerpt.turn))


def quotes(chosen: Sequence[Hit], weights: Weights) -> tuple[Memory, ...]:
    limit = _QUOTE if len(chosen) <= 2 else _LISTED_QUOTE
    return tuple(_quote(hit, weights, limit) for hit in chosen)


def _quote(hit: Hit, weights: Weights, limit: int) -> Memory:
    """The answer's passage and, for its sense, those that hold most of the question."""
    passages, place = hit.excerpt.passages, hit.excerpt.place_of(hit.verdict.start)
    shares = [weights.share_in(passage.episode.inhalt) for passage in passages]
    by_share = sorted(range(len(passages)), key=lambda n: (-shares[n], abs(n - place)))
    also = [n for n in by_share if shares[n] > 0]
    if len(hit.passage.episode.inhalt) < limit // 2:
        also += [n for n in (place - 1, place + 1) if 0 <= n < len(passages)]
    return as_memory(hit, hit.excerpt.quote(hit.verdict.start, hit.verdict.end, limit, also))


def as_memory(hit: Hit, text: str) -> Memory:
    episode = hit.passage.episode.model_copy(
        update={"inhalt": text, "zeit": _dated(hit).episode.zeit}
    )
    return memory_of(episode, 0, grund="gefragt", naehe=round(hit.chance, 3), antwort=hit.answer)


def _dated(hit: Hit) -> Passage:
    """A passage that names no time goes on with the last one named before it."""
    through = hit.excerpt.passages[: hit.excerpt.place_of(hit.verdict.end - 1) + 1]
    return next((p for p in reversed(through) if p.episode.zeit), hit.passage)


def _may_answer(hit: Hit) -> bool:
    return not hit.passage.is_outdated_in(hit.answer) and "play" not in hit.passage.telling.marks


def _is_asserted(hit: Hit) -> bool:
    return UNASSERTED.isdisjoint(hit.passage.telling.marks)


def _distinct(hits: Sequence[Hit]) -> list[Hit]:
    by_passage = {hit.passage.episode.id: hit for hit in reversed(hits)}
    return [hit for hit in hits if by_passage[hit.passage.episode.id] is hit]


def _updates(hit: Hit, best: Hit, tuning: Tuning) -> bool:
    if hit.excerpt.turn <= best.excerpt.turn or not _is_asserted(hit):
        return False
    if hit.signs["other_person_beside_answer"] > best.signs["other_person_beside_answer"]:
        return False
    return "change" in hit.passage.telling.marks and hit.chance >= tuning.update_from
