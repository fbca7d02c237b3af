"""From the heads' scores to a feeling, how sure that is, and the kind of news behind it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from novaberg_contracts.emotions import EMOTIONS, NEUTRAL, OPPOSITE, group_of, sector_of
from novaberg_contracts.perception import Certainty
from novaberg_perception.engines.embedded.cues import feeling_cues, tokens
from novaberg_perception.engines.embedded.heads import Scores
from novaberg_perception.engines.embedded.news import GRAVE, NO_ANLASS, News, news

# In cross-validation, about nine in ten labels with these votes were right.
_SURE_SECTOR, _SURE_IF_SAID = 0.65, 0.45
_LEANING, _SURELY_PLAIN = 0.6, 0.75
_SADNESS = 5
_CARRIED_OVER = 0.25
# The groups of cues that name a feeling outright.
_SAID = {"freude": 1, "dank": 2, "ruhe": 2, "angst": 3, "trauer": 5, "frust": 6, "zorn": 7}
_GROUP_OF_SECTOR = {emotion.sector: emotion.group for emotion in EMOTIONS.values()}
# These are often told with no feeling at all.
_MATTER_OF_FACT = frozenset(
    {"krank", "verletzt", "muede", "verkatert", "entwarnung", "genesung", "erledigt", "anschaffung"}
)
_OUTWEIGHED = frozenset({"laestig", "erledigt", "anschaffung", "heiter", "essen", "unterwegs"})

Votes = Mapping[str, float]
Key = TypeVar("Key", bound=Hashable)


class Feeling(NamedTuple):
    emotion: str
    sicher: Certainty
    anlass: str | None


def feeling(scores: Scores, text: str, before: Scores | None = None) -> Feeling:
    """`before` are the scores of the message that this one follows."""
    words, votes = tokens(text), scores.votes("emotion")
    told, said = news(scores, words), _said(words)
    heard = _in_context(votes, before.votes("emotion")) if before else votes
    label, anlass = emotion(heard), told.anlass
    is_plain = label == NEUTRAL and anlass in _MATTER_OF_FACT
    if told.group not in ("neutral", group_of(label)) and not is_plain:
        label = emotion({e: vote for e, vote in heard.items() if group_of(e) == told.group})
    return Feeling(label, _certainty(label, votes, said, told), anlass)


def with_gravest(whole: Feeling, parts: Iterable[Feeling]) -> Feeling:
    """One grave sentence outweighs the chat around it, but not an all-clear."""
    grave = next((part for part in parts if part.anlass in GRAVE), None)
    is_open = whole.anlass is None or whole.anlass in _OUTWEIGHED
    return grave if grave and is_open else whole


def has_both_sides(text: str) -> bool:
    """Whether it names a good feeling and a bad one."""
    return {_GROUP_OF_SECTOR[sector] for sector in _said(tokens(text))} >= {*OPPOSITE}


def with_ending(whole: Feeling, ending: Feeling) -> Feeling:
    """Good news that ends in tears is mixed, and how it ends is how the user feels now."""
    # After a success or an all-clear, tears may be of joy.
    is_sure = ending.sicher != "nichts" or whole.anlass in (None, "schoene_zeit")
    turns = sector_of(ending.emotion) == _SADNESS and is_sure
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


def _certainty(label: str, votes: Votes, said: set[int], told: News) -> Certainty:
    """A feeling that is not put into words must also fit the kind of news."""
    sector, group = sector_of(label), group_of(label)
    if label == NEUTRAL:
        return "gefuehl" if told.chances[NO_ANLASS] >= _SURELY_PLAIN else "nichts"
    if OPPOSITE.get(group) in {_GROUP_OF_SECTOR[named] for named in said}:
        return "nichts"
    vote = _summed(votes, sector_of)[sector]
    if sector in said and vote >= _SURE_IF_SAID and told.share(group) >= _LEANING:
        return "gefuehl"
    if told.group != group:
        return "nichts"
    if vote >= _SURE_SECTOR and (told.anlass or group == "neutral"):
        return "gefuehl"
    return "nichts" if group == "neutral" else "gruppe"


def _summed(votes: Votes, key: Callable[[str], Key]) -> dict[Key, float]:
    sums: dict[Key, float] = defaultdict(float)
    for label, vote in votes.items():
        sums[key(label)] += vote
    return sums
