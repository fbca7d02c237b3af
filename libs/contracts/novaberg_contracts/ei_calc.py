"""How the user feels over time, and Nova's own state."""

from typing import ClassVar

from novaberg_contracts.base import Event, Value
from novaberg_contracts.perception import Perception, Segment


class Weighted(Value):
    emotion: str
    gewicht: float
    arousal: float


class Raum(Value):
    tiefe: float = 0.3
    naehe: float = 0.5


class UserState(Value):
    perception: Perception
    """With the gated `modus` and `sprach_stil`."""
    verlauf: tuple[Weighted, ...] = ()
    vektor: str = "plateau"
    stil: str = "neutral"
    """The rule style."""
    ei_arousal: float = 0.0
    mikro: tuple[str, ...] = ()
    """EI-MIKRO, as lines for a prompt."""
    mikro_bloecke: tuple[str, ...] = ()
    """The keys of those lines, for the embedded reply."""
    max_saetze: int = 4
    gemeldet: tuple[str, ...] = ()
    """The fields of the perception whose value is outside the canon."""


class NovaState(Value):
    emotion: str = "neutral"
    arousal: float = 0.2
    konflikt: bool = False
    verlauf: tuple[Weighted, ...] = ()
    vektor: str = "plateau"
    raum: Raum = Raum()
    stil: str | None = None
    ei_arousal: float | None = None
    gemeldet: tuple[str, ...] = ()
    """With `stil` and `ei_arousal`, what the gate found in her reply, once there is one."""


class Assessed(Event, type="ei_calc.assessed"):
    text: str | None = None
    user: UserState | None
    """None on a turn that is no message."""
    nova: NovaState
    stil_scores: dict[str, int] | None = None
    """The points of `text` for each style."""

    replayed_for_good: ClassVar[bool] = True

    def lasting(self) -> "Assessed":
        user = self.user and self.user.model_copy(
            update={"perception": self.user.perception.without_topic(), "mikro": ()}
        )
        return self.model_copy(update={"text": None, "user": user})


class ReplyAssessed(Event, type="ei_calc.reply_assessed"):
    """Nova's own turn is stored. It hands `gedaechtnis` all it needs of the exchange."""

    text: str | None
    reply: str
    perception: Perception | None
    """Of the reply, gated."""
    user: UserState | None = None
    nova: NovaState = NovaState()
    segments: tuple[Segment, ...] = ()
    stil_scores: dict[str, int] | None = None
    """The points of `reply` for each style."""

    replayed_for_good: ClassVar[bool] = True

    def lasting(self) -> "ReplyAssessed":
        return ReplyAssessed(
            text=None,
            reply="",
            perception=self.perception and self.perception.without_topic(),
            nova=NovaState(
                **self.nova.model_dump(include={"raum", "stil", "ei_arousal", "gemeldet"})
            ),
            stil_scores=self.stil_scores,
        )


class UsualStyles(Value):
    """The style that each side's profile points to."""

    user: str | None = None
    nova: str | None = None


class UsualStylesChanged(Event, type="ei_calc.usual_styles_changed"):
    styles: UsualStyles
