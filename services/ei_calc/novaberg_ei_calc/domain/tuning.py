"""The numbers that can be changed without touching a formula."""

from typing import Annotated

from pydantic import BaseModel, Field, NonNegativeFloat, PositiveFloat, PositiveInt

Share = Annotated[float, Field(ge=0, le=1)]

DYNAMIK_FACTORS = {
    "hilfesuchend": 1.5,
    "angriff": 1.3,
    "dankbar": 1.2,
    "vertrauen": 1.1,
    "neutral": 1.0,
    "distanz": 0.7,
}
INTENT_FACTORS = {
    "personal": 1.0,
    "creative": 0.8,
    "smalltalk": 0.5,
    "task": 0.3,
    "knowledge": 0.3,
    "meta": 0.3,
}
TONE_FACTORS = {"empathisch": 1.3, "kreativ": 0.8, "direkt": 0.5, "sachlich": 0.3}


class Tuning(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    verlauf_turns: PositiveInt = 100
    verlauf_stimulus: PositiveFloat = 4.0
    verlauf_echo: NonNegativeFloat = 0.15
    verlauf_decay: NonNegativeFloat = 0.8
    verlauf_persistence: Share = 0.6
    verlauf_cap: PositiveFloat = 4.0
    verlauf_minimum: Share = 0.04

    vektor_turns: int = Field(default=5, ge=2)
    vektor_rise: Share = 0.10

    stil_texts: PositiveInt = 5
    stil_minimum: float = 1.5
    stil_lead: NonNegativeFloat = 2.0

    gate_dynamik_weight: Share = 0.40
    gate_intent_weight: Share = 0.35
    gate_tone_weight: Share = 0.25
    # An unknown label must never count as much as the strongest known one.
    gate_dynamik_neutral: float = Field(default=1.0, ge=0, lt=max(DYNAMIK_FACTORS.values()))
    gate_intent_neutral: float = Field(default=0.533, ge=0, lt=max(INTENT_FACTORS.values()))
    gate_tone_neutral: float = Field(default=0.725, ge=0, lt=max(TONE_FACTORS.values()))
    gate_charged_negativ: Share = 0.4
    gate_charged_positiv: Share = 0.7

    empathie_pull_0: Share = 0.10
    empathie_pull_1: Share = 0.15
    empathie_pull_2: Share = 0.35
    empathie_pull_3: Share = 0.70
    empathie_pull_4: Share = 0.85
    empathie_pull_neutral: Share = 0.30
    empathie_minimum: Share = 0.05
    empathie_konflikt_arousal: Share = 0.4

    raum_pull_up: Share = 0.35
    raum_pull_down: Share = 0.65
    raum_arrival: Share = 0.02

    mikro_low: Share = 0.4
    mikro_high: Share = 0.7
    mikro_hilferuf: Share = 0.5
    mikro_krise: Share = 0.6
    mikro_rueckblick_turns: PositiveInt = 3
