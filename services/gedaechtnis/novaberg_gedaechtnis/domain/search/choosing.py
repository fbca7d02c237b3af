"""Which of the hits she quotes, if any."""

import math
from collections.abc import Sequence

from novaberg_contracts.gedaechtnis import Memory
from novaberg_contracts.segments import UNASSERTED
from novaberg_gedaechtnis.domain.association import memory_of
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search.calibration import Signs, logit
from novaberg_gedaechtnis.domain.search.hits import Hit, Ranking
from novaberg_gedaechtnis.domain.search.index import Index, Weights
from novaberg_gedaechtnis.domain.search.question import Question
from novaberg_gedaechtnis.domain.tuning import Tuning
from novaberg_german.cards import NOTE, label_of

_BEST_QUOTE, _SECOND_QUOTE, _LISTED_QUOTE = 310, 200, 115
"""In characters. The best and the second, or four listed ones, leave a reply below 700."""
MOST_LISTED = 4
_SIGNS_FOR_LISTS = ("ranker", "span", "cosine", "matter_in_excerpt", "person_absent")
_ALL_WORDS = 0.95
_LISTED_FROM = -1.4
"""The logit of one chance in five."""


def choose(question: Question, ranking: Ranking, index: Index, tuning: Tuning) -> list[Hit]:
    usable = _distinct([hit for hit in ranking.hits if _may_answer(hit)])
    is_list = question.act in ("all", "about")
    least = tuning.when_from if question.act == "when" else tuning.answer_from
    if not usable or ranking.chance(usable[0]) < (tuning.list_from if question.is_open else least):
        # The ranker finds no answer to "was hab ich über X erzählt", but the word X is one.
        named = [hit for hit in usable if hit.signs["matter_in_excerpt"] >= _ALL_WORDS]
        return named[:1] if question.is_open else []
    best, *others = usable
    if is_list:
        logits = [logit("listed", signs) for signs in listed_signs(usable, index)]
        first, *rest = sorted(zip(logits, usable, strict=True), key=lambda each: -each[0])
        listed = [first[1], *(hit for value, hit in rest if value >= _LISTED_FROM)]
        return sorted(listed[:MOST_LISTED], key=lambda hit: hit.excerpt.said)
    if best.passage.is_card:
        rivals = [hit for hit in others if _is_same_line(hit, best)]
        if newer := [hit for hit in rivals if hit.excerpt.said > best.excerpt.said]:
            return [max(newer, key=lambda hit: hit.excerpt.said), best]
        # A card's other lines are no second guess.
        others = [hit for hit in others if not hit.passage.is_card]
    odds = [math.exp(logit("second", signs)) for signs in second_signs(best, others, index)]
    if not odds or max(odds) / (1 + sum(odds)) < tuning.second_from:
        return [best]
    second = others[odds.index(max(odds))]
    return [second, best] if _updates(second, best) else [best, second]


def second_signs(best: Hit, others: Sequence[Hit], index: Index) -> list[Signs]:
    """Whether another hit has the answer after all, above all as the newer value."""
    words = index.weights(best.passage.episode.inhalt)
    people = {key for named in best.passage.telling.personen for key in named.keys}
    result: list[Signs] = []
    for hit in others:
        is_later = hit.excerpt.said > best.excerpt.said
        likeness = {
            "same_meaning": float(hit.vector @ best.vector),
            "same_words": words.share_in(hit.excerpt.text),
            "same_person": bool(hit.excerpt.names(people)),
            "both_numbers": _has_digit(hit.answer) and _has_digit(best.answer),
            "tells_change": hit.excerpt.tells_change,
            "is_change": "change" in hit.passage.telling.marks,
        }
        result.append(
            {
                "behind": best.fit - hit.fit,
                "ranker": hit.signs["ranker"],
                "told_while_asking": hit.signs["told_while_asking"],
                "is_later": is_later,
                "best_is_change": "change" in best.passage.telling.marks,
                "other_person_beside_answer": hit.signs["other_person_beside_answer"],
                **likeness,
                **{f"later_and_{name}": is_later * value for name, value in likeness.items()},
            }
        )
    return result


def listed_signs(hits: Sequence[Hit], index: Index) -> list[Signs]:
    """The ranker looks for one answer. What belongs on a list is also like the best hit."""
    best, most = hits[0], max(hit.signs["matter_in_excerpt"] for hit in hits)
    words = index.weights(best.passage.episode.inhalt)
    return [
        {
            **{name: hit.signs[name] for name in _SIGNS_FOR_LISTS},
            "ranker_behind": best.signs["ranker"] - hit.signs["ranker"],
            "is_best": hit is best,
            "same_meaning": float(hit.vector @ best.vector),
            "same_words": words.share_in(hit.excerpt.text),
            "matter_against_most": hit.signs["matter_in_excerpt"] / (most or 1),
        }
        for hit in hits
    ]


def quotes(chosen: Sequence[Hit], ranking: Ranking, weights: Weights) -> tuple[Memory, ...]:
    def quote(hit: Hit) -> str:
        if len(chosen) > 2:
            return _quote(hit, weights, _LISTED_QUOTE, is_listed=True)
        is_best = hit is max(chosen, key=lambda each: each.fit)
        return _quote(hit, weights, _BEST_QUOTE if is_best else _SECOND_QUOTE)

    return tuple(as_memory(hit, quote(hit), ranking) for hit in chosen)


def _quote(hit: Hit, weights: Weights, limit: int, *, is_listed: bool = False) -> str:
    """The answer's passage and, for its sense, those that hold most of the question."""
    passages, place = hit.excerpt.passages, hit.excerpt.place_of(hit.verdict.start)
    shares = [weights.share_in(passage.episode.inhalt) for passage in passages]
    by_share = sorted(range(len(passages)), key=lambda n: (-shares[n], abs(n - place)))
    if is_listed and shares[by_share[0]] > shares[place]:
        # There is room for one passage, and the ranker finds a list's items less surely than words.
        start = hit.excerpt.text.index(text := passages[by_share[0]].episode.inhalt)
        return hit.excerpt.quote(start, start + min(len(text), limit), limit, by_share)
    also = [n for n in by_share if shares[n] > 0]
    if len(hit.passage.episode.inhalt) < limit // 2:
        also += [n for n in (place - 1, place + 1) if 0 <= n < len(passages)]
    if hit.verdict.span_score < 0:
        # The ranker is unsure which words answer, so she leaves out as little as she can.
        also += by_share
    return hit.excerpt.quote(hit.verdict.start, hit.verdict.end, limit, also)


def as_memory(hit: Hit, text: str, ranking: Ranking) -> Memory:
    episode = hit.passage.episode.model_copy(
        update={"inhalt": text, "zeit": _dated(hit).episode.zeit}
    )
    chance = round(ranking.chance(hit), 3)
    return memory_of(episode, 0, grund="gefragt", naehe=chance, antwort=hit.answer)


def _dated(hit: Hit) -> Passage:
    """A passage that names no time goes on with the last one named before it."""
    through = hit.excerpt.passages[: hit.excerpt.place_of(hit.verdict.end - 1) + 1]
    return next((p for p in reversed(through) if p.episode.zeit), hit.passage)


def _may_answer(hit: Hit) -> bool:
    is_play = "play" in hit.passage.telling.marks
    return not (is_play or hit.is_someone_elses or hit.passage.is_outdated_in(hit.answer))


def _is_asserted(hit: Hit) -> bool:
    return UNASSERTED.isdisjoint(hit.passage.telling.marks)


def _distinct(hits: Sequence[Hit]) -> list[Hit]:
    by_passage = {hit.passage.episode.id: hit for hit in reversed(hits)}
    return [hit for hit in hits if by_passage[hit.passage.episode.id] is hit]


def _updates(hit: Hit, best: Hit) -> bool:
    is_later = hit.excerpt.said > best.excerpt.said
    return is_later and hit.excerpt.tells_change and _is_asserted(hit)


def _is_same_line(hit: Hit, best: Hit) -> bool:
    """A later import has changed it. A further note replaces none."""
    heading, _, _ = best.passage.episode.inhalt.partition(": ")
    is_alike = hit.passage.episode.inhalt.startswith(f"{heading}: ")
    return is_alike and "change" in hit.passage.telling.marks and label_of(heading) != NOTE


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
