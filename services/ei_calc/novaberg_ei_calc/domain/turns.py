"""What the formulas know of an utterance."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from novaberg_contracts.base import Value
from novaberg_contracts.emotions import canonical_emotion
from novaberg_ei_calc.domain.arithmetic import clamp

Rolle = Literal["user", "assistant"]


class Feeling(Value):
    emotion: str | None
    arousal: float | None


class Turn(Feeling):
    """A turn keeps its style scores in place of its words, so there is no text to forget."""

    rolle: Rolle
    stil_scores: dict[str, int] | None = None


class Labelled(NamedTuple):
    emotion: str
    arousal: float | None


def labelled(feelings: Iterable[Feeling | None]) -> list[Labelled]:
    """Those that name an emotion, with the label canonical and the arousal in range."""
    return [
        Labelled(
            canonical_emotion(one.emotion), None if one.arousal is None else clamp(one.arousal)
        )
        for one in feelings
        if one and one.emotion and one.emotion.strip()
    ]
