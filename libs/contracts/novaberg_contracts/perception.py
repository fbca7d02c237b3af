"""Labels for what was said."""

from typing import ClassVar, Literal, Self

from novaberg_contracts.base import Event, Value
from novaberg_contracts.conversation import Character
from novaberg_contracts.envelope import Engine

Certainty = Literal["gefuehl", "gruppe", "nichts"]


class Perception(Value):
    emotion: str = "neutral"
    arousal: float = 0.5
    intent: str = "smalltalk"
    tone: str = "sachlich"
    beziehungs_dynamik: str = "neutral"
    modus: str = "alltag"
    sprach_stil: str = "neutral"
    thema: str = ""
    salienz: float = 0.2
    """On the raw scale."""
    intentionen: tuple[str, ...] = ()
    gefahr: bool = False
    """The user speaks of danger to their own life, or of an acute emergency."""
    sicher: Certainty = "gefuehl"
    """What a reply may take as sure: the emotion, only whether it is good or bad, or neither."""
    anlass: str | None = None
    """The kind of news, one of `emotions.ANLAESSE`, where that is clear."""

    TOPIC: ClassVar[tuple[str, ...]] = ("thema", "anlass")
    """The topic is made of the speaker's words, and the Anlass tells what they were about."""

    def without_topic(self) -> Self:
        fields = Perception.model_fields
        return self.model_copy(update={label: fields[label].default for label in self.TOPIC})


class Segment(Value):
    """A verbatim passage with one topic and one intention."""

    beobachter: Literal["user", "assistant"]
    text: str
    inhalt: str
    """The passage in at most two sentences."""
    salienz: float
    """The raw rating, before Nova's own adjustment."""
    themen: tuple[str, ...] = ()
    emotion: str = "neutral"
    modus: str = "alltag"
    namen: tuple[str, ...] = ()
    zeitausdruck: str | None = None
    gedaechtnistyp: Literal["kurz", "lang"] = "kurz"
    dimension: str = "kontext"
    intentionen: tuple[str, ...] = ()


class Perceived(Event, type="perception.perceived"):
    """Every turn has one. On a turn that is no message, `text` and `perception` are None."""

    text: str | None
    character: Character
    perception: Perception | None
    engine: Engine | None = None

    replayed_for_good: ClassVar[bool] = True

    def lasting(self) -> Self:
        labels = self.perception and self.perception.without_topic()
        return self.model_copy(update={"text": None, "perception": labels})


class Segmented(Event, type="perception.segmented"):
    """The exchange after the reply. A turn with no reply has no `perception`."""

    text: str | None
    reply: str
    perception: Perception | None
    segments: tuple[Segment, ...] = ()
    engine: Engine | None = None

    replayed_for_good: ClassVar[bool] = True

    def lasting(self) -> "Segmented":
        labels = self.perception and self.perception.without_topic()
        return Segmented(text=None, reply="", perception=labels, engine=self.engine)
