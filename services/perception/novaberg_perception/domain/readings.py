"""What the readers are asked, and what they answer before it is vetted."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, WithJsonSchema, model_validator

from novaberg_contracts import emotions
from novaberg_contracts.perception import Certainty

Rolle = Literal["user", "assistant"]

DIMENSIONEN = ("kognition", "emotion", "werte", "interessen", "kommunikation", "kontext")


def _number_or_none(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return None if math.isnan(number) else min(1.0, max(0.0, number))


def _one_of(canon: Sequence[str]) -> WithJsonSchema:
    """Steers a model towards the canon. A stray label is vetted, and spoils no whole answer."""
    return WithJsonSchema({"type": "string", "enum": list(canon)})


Rating = Annotated[
    float | None, BeforeValidator(_number_or_none), WithJsonSchema({"type": "number"})
]
EmotionLabel = Annotated[str, _one_of(tuple(emotions.EMOTIONS))]
Modus = Annotated[str, _one_of(emotions.MODI)]
Intention = Annotated[str, _one_of(emotions.INTENTIONEN)]


class Utterance(BaseModel, frozen=True):
    text: str
    before: str | None = None
    """The user's last message, if this one follows it closely."""


class Turn(BaseModel, frozen=True):
    text: str
    """Empty if the character spoke first."""
    reply: str


class Answer(BaseModel, frozen=True):
    @model_validator(mode="before")
    @classmethod
    def _null_is_missing(cls, raw: Any) -> Any:
        return {k: v for k, v in raw.items() if v is not None} if isinstance(raw, dict) else raw


class Labels(Answer, frozen=True):
    emotion: EmotionLabel = emotions.NEUTRAL
    arousal: Rating = None
    intent: Annotated[str, _one_of(emotions.INTENTS)] = "smalltalk"
    tone: Annotated[str, _one_of(emotions.TONES)] = "sachlich"
    beziehungs_dynamik: Annotated[str, _one_of(emotions.BEZIEHUNGS_DYNAMIKEN)] = "neutral"
    modus: Modus = "alltag"
    sprach_stil: Annotated[str, _one_of(emotions.SPRACH_STILE)] = "neutral"
    thema: str = ""
    salienz: Rating = None
    intentionen: tuple[Intention, ...] = ()
    gefahr: bool = False
    sicher: Certainty = "gefuehl"
    anlass: str | None = None


class PassageLabels(Answer, frozen=True):
    inhalt: str = ""
    salienz: Rating = None
    themen: tuple[str, ...] = ()
    emotion: EmotionLabel = emotions.NEUTRAL
    modus: Modus = "alltag"
    namen: tuple[str, ...] = ()
    zeitausdruck: str = ""
    gedaechtnistyp: Annotated[str, _one_of(("kurz", "lang"))] = "kurz"
    dimension: Annotated[str, _one_of(DIMENSIONEN)] = "kontext"
    intentionen: tuple[Intention, ...] = ()


class Passage(BaseModel, frozen=True):
    rolle: Rolle
    text: str
    labels: PassageLabels


class Segmentation(BaseModel, frozen=True):
    passages: tuple[Passage, ...]
    reply: Labels
