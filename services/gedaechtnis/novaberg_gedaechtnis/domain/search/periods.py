"""Questions about a period or a person as a whole, which no single passage answers."""

from collections import Counter
from collections.abc import Sequence

from novaberg_contracts.emotions import group_of
from novaberg_contracts.gedaechtnis import Mood
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.plans import is_plan, is_same_matter
from novaberg_gedaechtnis.domain.search.choosing import MOST_LISTED
from novaberg_german.text.words import content_words

_SUBSTANTIAL = 5
"""In content words."""


def plans_among(announced: Sequence[Passage]) -> list[Passage]:
    """Orders are left to the calendar. A plan that was mentioned twice counts once."""
    plans: list[Passage] = []
    for passage in filter(is_plan, announced):
        is_mentioned = passage.telling.art == "plan" or "weighty" in passage.telling.marks
        is_repeated = any(_day(p) == _day(passage) and is_same_matter(p, passage) for p in plans)
        if is_mentioned and not (passage.episode.entry_id or is_repeated):
            plans.append(passage)
    return plans


def highlights(passages: Sequence[Passage]) -> list[Passage]:
    """The most salient, one of each message, by date."""
    told = [p for p in passages if p.telling.art != "frage" and "play" not in p.telling.marks]
    by_salience = sorted(told, key=lambda passage: (_weight(passage), passage.episode.turn))
    of_turn = {passage.episode.turn: passage for passage in by_salience}
    best = [p for p in reversed(by_salience) if of_turn[p.episode.turn] is p][:MOST_LISTED]
    return sorted(best, key=lambda passage: passage.episode.turn)


def mood_of(passages: Sequence[Passage]) -> tuple[Mood, list[Passage]]:
    """Each message counts once. The examples are the strongest of either kind."""
    felt = [passage for passage in passages if _group(passage) != "neutral"]
    by_arousal = sorted(felt, key=lambda p: p.episode.labels.arousal + p.salienz)
    of_turn = {passage.episode.turn: passage for passage in (*passages, *by_arousal)}
    counts = Counter(map(_group, of_turn.values()))
    strongest = [p for p in reversed(by_arousal) if of_turn[p.episode.turn] is p]
    examples = [
        passage
        for group in ("negativ", "positiv")
        for passage in [p for p in strongest if _group(p) == group][:2]
    ]
    mood = Mood(gut=counts["positiv"], schwer=counts["negativ"], neutral=counts["neutral"])
    return mood, examples


def _weight(passage: Passage) -> float:
    """A few words say little, however salient their message was."""
    substance = min(1, len(content_words(passage.episode.inhalt)) / _SUBSTANTIAL)
    return passage.salienz + substance + (_group(passage) != "neutral") / 4


def _group(passage: Passage) -> str:
    return group_of(passage.episode.labels.emotion)


def _day(passage: Passage) -> object:
    return passage.episode.zeit and passage.episode.zeit.local_start.date()
