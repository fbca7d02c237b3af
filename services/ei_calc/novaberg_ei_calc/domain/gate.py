"""The plausibility gate: an emotional subject is not yet an emotional manner."""

from dataclasses import dataclass

from novaberg_contracts.emotions import NEUTRAL, canonical_emotion, group_of, sector_of
from novaberg_contracts.perception import Perception
from novaberg_ei_calc.domain.arithmetic import clamp, half_up
from novaberg_ei_calc.domain.tuning import DYNAMIK_FACTORS, INTENT_FACTORS, TONE_FACTORS, Tuning

_GRIEF_SECTOR = 5
_FACTORS = {"beziehungs_dynamik": DYNAMIK_FACTORS, "intent": INTENT_FACTORS, "tone": TONE_FACTORS}


@dataclass(frozen=True)
class Gated:
    ei_arousal: float
    modus: str
    sprach_stil: str
    gemeldet: tuple[str, ...]
    """The fields whose value is outside the canon."""


def gate(perception: Perception, regel_stil: str, tuning: Tuning) -> Gated:
    """Correct the perceived mode and style by how charged the turn really is."""
    emotion = canonical_emotion(perception.emotion)
    ei_arousal = _ei_arousal(perception, tuning)
    limits = {"negativ": tuning.gate_charged_negativ, "positiv": tuning.gate_charged_positiv}
    charged = ei_arousal > limits.get(group_of(emotion), 1.0)
    return Gated(
        ei_arousal=ei_arousal,
        modus=_modus(perception.modus, emotion, charged),
        sprach_stil=(
            perception.sprach_stil if charged or _style_holds(perception, emotion) else regel_stil
        ),
        gemeldet=tuple(
            field for field, known in _FACTORS.items() if getattr(perception, field) not in known
        ),
    )


def _ei_arousal(perception: Perception, tuning: Tuning) -> float:
    dynamik = DYNAMIK_FACTORS.get(perception.beziehungs_dynamik, tuning.gate_dynamik_neutral)
    intent = INTENT_FACTORS.get(perception.intent, tuning.gate_intent_neutral)
    tone = TONE_FACTORS.get(perception.tone, tuning.gate_tone_neutral)
    factor = (
        tuning.gate_dynamik_weight * dynamik
        + tuning.gate_intent_weight * intent
        + tuning.gate_tone_weight * tone
    )
    return half_up(clamp(clamp(perception.arousal) * factor), 6)


def _modus(perceived: str, emotion: str, charged: bool) -> str:
    if emotion == NEUTRAL:
        return "alltag" if perceived == "emotional" else perceived
    return "emotional" if charged or sector_of(emotion) == _GRIEF_SECTOR else perceived


def _style_holds(perception: Perception, emotion: str) -> bool:
    if perception.sprach_stil == "emotional":
        return perception.tone != "sachlich" and emotion != NEUTRAL
    return perception.sprach_stil != NEUTRAL
