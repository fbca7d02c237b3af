"""Empathy: the user's feeling pulls at Nova's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from novaberg_contracts.ei_calc import Weighted
from novaberg_contracts.emotions import EMOTIONS, NEUTRAL, canonical_emotion, sector_distance
from novaberg_ei_calc.domain.arithmetic import clamp, half_up
from novaberg_ei_calc.domain.tuning import Tuning

_AT_REST = Weighted(emotion=NEUTRAL, gewicht=0.0, arousal=EMOTIONS[NEUTRAL].arousal)
_OPPOSED = (3, 4)


@dataclass(frozen=True)
class Mood:
    emotion: str
    arousal: float
    konflikt: bool
    verlauf: tuple[Weighted, ...]


def mood(verlauf: Sequence[Weighted], *, konflikt: bool = False) -> Mood:
    """The mood of a history is its heaviest entry."""
    lead = verlauf[0] if verlauf else _AT_REST
    return Mood(lead.emotion, clamp(lead.arousal), konflikt, tuple(verlauf))


def empathie(
    nova_verlauf: Sequence[Weighted], user_emotion: str, user_arousal: float, tuning: Tuning
) -> Mood:
    """Nova's mood for this turn. The farther the user is from her, the harder the pull."""
    own = mood(nova_verlauf)
    emotion, arousal = canonical_emotion(user_emotion), clamp(user_arousal)
    distance = sector_distance(own.emotion, emotion)
    konflikt = (
        distance in _OPPOSED and min(own.arousal, arousal) >= tuning.empathie_konflikt_arousal
    )
    pull = half_up(_openness(distance, tuning) * arousal, 6)
    if emotion == NEUTRAL or pull <= tuning.empathie_minimum:
        return mood(nova_verlauf, konflikt=konflikt)
    return mood(_pulled(nova_verlauf, emotion, pull), konflikt=konflikt)


def _openness(distance: int | None, tuning: Tuning) -> float:
    by_distance = (
        tuning.empathie_pull_0,
        tuning.empathie_pull_1,
        tuning.empathie_pull_2,
        tuning.empathie_pull_3,
        tuning.empathie_pull_4,
    )
    return tuning.empathie_pull_neutral if distance is None else by_distance[distance]


def _pulled(verlauf: Sequence[Weighted], emotion: str, pull: float) -> list[Weighted]:
    entries = {entry.emotion: entry for entry in verlauf}
    before = entries.get(emotion, Weighted(emotion=emotion, gewicht=0.0, arousal=0.0))
    entries[emotion] = Weighted(
        emotion=emotion,
        gewicht=half_up(clamp(before.gewicht + pull), 2),
        arousal=half_up(max(before.arousal, pull), 2),
    )
    return sorted(entries.values(), key=lambda entry: -entry.gewicht)
