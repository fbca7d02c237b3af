"""The emotion history: which feelings are present, and how strongly."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log10, pi, sin, sqrt

from novaberg_contracts.ei_calc import Weighted
from novaberg_contracts.emotions import EMOTIONS, NEUTRAL, sector_distance
from novaberg_ei_calc.domain.arithmetic import half_up
from novaberg_ei_calc.domain.tuning import Tuning
from novaberg_ei_calc.domain.turns import Feeling, Labelled, Rolle, Turn, labelled

# By sector distance to the dominant emotion. Weights are at most 1, so an exponent below 1 lifts.
_EXPONENTS: dict[int | None, float] = {0: 1.0, 1: 0.7, 2: 1.0, 3: 1.2, 4: 1.4}


@dataclass(frozen=True)
class _Presence:
    emotion: str
    gewicht: float
    arousal: float


def verlauf(
    turns: Sequence[Turn], rolle: Rolle, aktuell: Feeling | None, tuning: Tuning
) -> tuple[Weighted, ...]:
    """The emotions of `rolle`, heaviest first. `aktuell` is the running turn, not yet stored."""
    past = _emotional(labelled(turn for turn in turns if turn.rolle == rolle))
    felt = past[-tuning.verlauf_turns :] + _emotional(labelled([aktuell]))
    present = _accumulate(felt[::-1], tuning)
    if not present:
        return ()
    # `present` runs from the most recent emotion, so `max` and `sorted` settle ties by recency.
    dominant = max(present, key=lambda one: one.gewicht * one.arousal**2)
    entries = [
        Weighted(emotion=one.emotion, gewicht=half_up(weight, 2), arousal=half_up(one.arousal, 2))
        for one in present
        if (weight := _beside(dominant, one)) >= tuning.verlauf_minimum
    ]
    return tuple(sorted(entries, key=lambda entry: -entry.gewicht))


def _emotional(feelings: list[Labelled]) -> list[Labelled]:
    return [feeling for feeling in feelings if feeling.emotion != NEUTRAL]


def _accumulate(newest_first: list[Labelled], tuning: Tuning) -> list[_Presence]:
    raw: dict[str, float] = {}
    peak: dict[str, float] = {}
    for age, (emotion, rated) in enumerate(newest_first):
        canon = EMOTIONS[emotion]
        arousal = canon.arousal if rated is None else rated
        raw[emotion] = raw.get(emotion, 0.0) + _contribution(age, arousal, tuning)
        peak[emotion] = max(peak.get(emotion, 0.0), arousal * exp(-canon.decay * age))
    return [_Presence(emotion, _smooth(raw[emotion], tuning), peak[emotion]) for emotion in raw]


def _contribution(age: int, arousal: float, tuning: Tuning) -> float:
    """The newest turn counts by its strength; older ones echo, the stirred-up ones for longer."""
    if age == 0:
        return tuning.verlauf_stimulus * arousal**3
    fading = tuning.verlauf_decay * (1 - tuning.verlauf_persistence * arousal)
    return tuning.verlauf_echo / (1 + fading * log10(1 + age))


def _smooth(raw: float, tuning: Tuning) -> float:
    return sqrt(sin(min(raw / tuning.verlauf_cap, 1.0) * pi / 2))


def _beside(dominant: _Presence, other: _Presence) -> float:
    exponent = _EXPONENTS[sector_distance(dominant.emotion, other.emotion)]
    return float(other.gewicht ** (1 + (exponent - 1) * dominant.arousal))
