"""The emotion vector: where the mood is heading."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from novaberg_contracts.emotions import Group, group_of
from novaberg_ei_calc.domain.arithmetic import half_up
from novaberg_ei_calc.domain.tuning import Tuning
from novaberg_ei_calc.domain.turns import Feeling, Labelled, Rolle, Turn, labelled

PLATEAU = "plateau"

_TRANSITIONS: dict[tuple[Group, Group], str] = {
    ("positiv", "neutral"): "abkuehlung",
    ("positiv", "negativ"): "absturz",
    ("neutral", "positiv"): "aufbluehen",
    ("neutral", "neutral"): PLATEAU,
    ("neutral", "negativ"): "einbruch",
    ("negativ", "positiv"): "erholung",
    ("negativ", "neutral"): "stabilisierung",
}
_RISING: dict[Group, str] = {"positiv": "eskalation", "negativ": "spirale"}

Quelle = Literal["gemessen", "gleichstand", "zu_wenig_turns"]


@dataclass(frozen=True)
class Vektor:
    vektor: str
    quelle: Quelle
    intensitaet: float | None = None
    intensitaet_quelle: Literal["arousal", "namensmenge", "nicht_anwendbar"] = "nicht_anwendbar"


def vektor(turns: Sequence[Turn], rolle: Rolle, aktuell: Feeling | None, tuning: Tuning) -> Vektor:
    """Compare the newest turns of `rolle` with the few before them."""
    own = [turn for turn in turns if turn.rolle == rolle]
    window = labelled([*own, aktuell])[-tuning.vektor_turns :]
    if len(window) < 2:
        return Vektor(PLATEAU, "zu_wenig_turns")
    split = -(len(window) // 2)
    older, newer = window[:split], window[split:]
    (before, older_tied), (after, newer_tied) = _prevailing(older), _prevailing(newer)
    quelle: Quelle = "gleichstand" if older_tied or newer_tied else "gemessen"
    if (before, after) in _TRANSITIONS:
        return Vektor(_TRANSITIONS[before, after], quelle)

    was, now = _mean_arousal(older), _mean_arousal(newer)
    if was is None or now is None:
        fresh = {turn.emotion for turn in newer} - {turn.emotion for turn in older}
        rising = any(group_of(emotion) == after for emotion in fresh)
        return Vektor(_RISING[after] if rising else PLATEAU, quelle, None, "namensmenge")
    rise = half_up(now - was, 3)
    rising = rise >= tuning.vektor_rise
    return Vektor(_RISING[after] if rising else PLATEAU, quelle, rise, "arousal")


def _prevailing(half: list[Labelled]) -> tuple[Group, bool]:
    """The most frequent group, and whether a tie left the choice to the last turn."""
    groups = [group_of(turn.emotion) for turn in half]
    (first, count), *others = Counter(groups).most_common()
    tied = any(other == count for _, other in others)
    return groups[-1] if tied else first, tied


def _mean_arousal(half: list[Labelled]) -> float | None:
    rated = [turn.arousal for turn in half if turn.arousal is not None]
    return sum(rated) / len(rated) if rated else None
