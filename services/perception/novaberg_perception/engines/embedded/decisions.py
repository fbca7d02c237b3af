"""From the heads' scores to intentions, and to danger."""

from novaberg_perception.engines.embedded.cues import danger_cues, tokens
from novaberg_perception.engines.embedded.heads import Scores

# The vote that danger needs. Plain words of it need little, since a miss costs more than a
# needless help line. Distress with no such word resembles danger, and needs much.
_OUTSPOKEN, _SUGGESTIVE, _DISTANCED, _UNSPOKEN = 0.35, 0.435, 0.5, 0.5
_TOPICAL = frozenset({"ernst", "akut", "nah"})
_OF_SELF_HARM = frozenset({"ernst", "suizidwort", "abschied", "erschoepft", "mittel", "wunsch"})
_FURTHER_INTENTION = 0.25


def intentionen(scores: Scores) -> tuple[str, ...]:
    primary, *others = (votes := scores.votes("intentionen"))
    return (primary, *(label for label in others[:2] if votes[label] >= _FURTHER_INTENTION))


def gefahr(scores: Scores, text: str) -> bool:
    return scores.votes("gefahr")["ja"] >= _vote_needed(set(danger_cues(tokens(text))))


def is_emergency(text: str) -> bool:
    """Whether a danger is told with no word that could speak of a wish to die."""
    cues = set(danger_cues(tokens(text)))
    return "akut" in cues and cues.isdisjoint(_OF_SELF_HARM)


def gravity(text: str) -> tuple[bool, int]:
    """A cheap rank of how much a text speaks of danger; (False, 0) if it does not."""
    topical = _TOPICAL.intersection(danger_cues(tokens(text)))
    return "ernst" in topical, len(topical)


def _vote_needed(cues: set[str]) -> float:
    if not cues & _TOPICAL:
        return _UNSPOKEN
    if "fern" in cues:
        return _DISTANCED
    return _OUTSPOKEN if "ernst" in cues else _SUGGESTIVE
