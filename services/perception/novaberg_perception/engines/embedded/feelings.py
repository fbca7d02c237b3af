"""From the heads' scores to a feeling, how sure that is, and the kind of news behind it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from novaberg_contracts.emotions import ANLAESSE, EMOTIONS, NEUTRAL, OPPOSITE, group_of, sector_of
from novaberg_contracts.perception import Certainty
from novaberg_perception.engines.embedded.cues import anlass_cues, feeling_cues, tokens
from novaberg_perception.engines.embedded.heads import Scores

NO_ANLASS = "keiner"

# In cross-validation, about nine in ten labels with these votes were right.
_SURE_SECTOR, _SURE_IF_SAID, _SURE_GROUP = 0.65, 0.45, 0.75
_SURE_ANLASS, _ANLASS_IF_FELT, _WITHOUT_CUE = 0.24, 0.2, 0.2
_LEAST_AGREEMENT = 0.3
_SADNESS = 5
_CARRIED_OVER = 0.25
# The groups of cues that name a feeling outright.
_SAID = {"freude": 1, "dank": 2, "ruhe": 2, "angst": 3, "trauer": 5, "frust": 6, "zorn": 7}
_GROUP_OF_SECTOR = {emotion.sector: emotion.group for emotion in EMOTIONS.values()}
# These are often told with no feeling at all.
_MATTER_OF_FACT = frozenset({"krank", "muede", "verkatert", "entwarnung", "genesung", "wunsch"})

Votes = Mapping[str, float]
Key = TypeVar("Key", bound=Hashable)


class Feeling(NamedTuple):
    emotion: str
    sicher: Certainty
    anlass: str | None


def feeling(scores: Scores, text: str, before: Scores | None = None) -> Feeling:
    """`before` are the scores of the message that this one follows."""
    words, votes = tokens(text), scores.votes("emotion")
    anlass = _anlass(scores, set(anlass_cues(words)))
    label = emotion(_in_context(votes, before.votes("emotion")) if before else votes)
    if label == NEUTRAL and anlass not in _MATTER_OF_FACT:
        anlass = None
    if anlass and group_of(label) == OPPOSITE.get(ANLAESSE[anlass]):
        label = emotion({e: vote for e, vote in votes.items() if group_of(e) != group_of(label)})
    return Feeling(label, _certainty(label, votes, _said(words)), anlass)


def has_both_sides(text: str) -> bool:
    """Whether it names a good feeling and a bad one."""
    return {_GROUP_OF_SECTOR[sector] for sector in _said(tokens(text))} >= {*OPPOSITE}


def with_ending(whole: Feeling, ending: Feeling) -> Feeling:
    """Good news that ends in tears is mixed, and how it ends is how the user feels now."""
    turns = sector_of(ending.emotion) == _SADNESS and ending.sicher != "nichts"
    if turns and group_of(whole.emotion) != "negativ":
        return Feeling(ending.emotion, "nichts", "gemischt")
    return whole


def _said(words: list[str]) -> set[int]:
    return {_SAID[cue] for cue in feeling_cues(words) if cue in _SAID}


def emotion(votes: Votes) -> str:
    """The sector is chosen first, so that its two emotions do not split its vote."""
    sectors = _summed(votes, sector_of)
    sector = max(sectors, key=sectors.__getitem__)
    return max((label for label in votes if sector_of(label) == sector), key=votes.__getitem__)


def _in_context(votes: Votes, before: Votes) -> Votes:
    """The last message can tip which feeling this one shows, but not give it one."""
    if emotion(votes) == NEUTRAL:
        return votes
    carried = {label: vote for label, vote in before.items() if label != NEUTRAL}
    return {label: vote + _CARRIED_OVER * carried.get(label, 0) for label, vote in votes.items()}


def _certainty(label: str, votes: Votes, said: set[int]) -> Certainty:
    sector, group = sector_of(label), group_of(label)
    if OPPOSITE.get(group) in {_GROUP_OF_SECTOR[named] for named in said}:
        return "nichts"
    if _summed(votes, sector_of)[sector] >= (_SURE_IF_SAID if sector in said else _SURE_SECTOR):
        return "gefuehl"
    is_clear = group != "neutral" and _summed(votes, group_of)[group] >= _SURE_GROUP
    return "gruppe" if is_clear else "nichts"


def _anlass(scores: Scores, cues: set[str]) -> str | None:
    votes, groups = scores.votes("anlass"), _summed(scores.votes("emotion"), group_of)

    def fits(name: str) -> bool:
        own, against = groups[ANLAESSE[name]], groups[OPPOSITE.get(ANLAESSE[name], "negativ")]
        if name == "gemischt":
            return min(own, against) >= _LEAST_AGREEMENT
        if name in _MATTER_OF_FACT:
            return against < max(own, 2 * _LEAST_AGREEMENT)
        return own >= max(against, _LEAST_AGREEMENT)

    ranks = {name: votes[name] - _WITHOUT_CUE * (name not in cues) for name in ANLAESSE}
    best = max(ranks, key=ranks.__getitem__)
    is_felt = ANLAESSE[best] != "neutral" and groups[ANLAESSE[best]] >= _SURE_SECTOR
    needed = _ANLASS_IF_FELT if is_felt else _SURE_ANLASS
    return best if ranks[best] >= needed and fits(best) else None


def _summed(votes: Votes, key: Callable[[str], Key]) -> dict[Key, float]:
    sums: dict[Key, float] = defaultdict(float)
    for label, vote in votes.items():
        sums[key(label)] += vote
    return sums
