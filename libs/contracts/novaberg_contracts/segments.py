"""A message as the tagger cuts it."""

from collections.abc import Sequence
from typing import Literal, get_args

from novaberg_contracts.base import Value

TellingAct = Literal["tell", "plan"]
AskingAct = Literal["ask", "when", "all", "about", "agenda", "age", "birthdays", "mood", "recap"]
OrderingAct = Literal["enter", "remind", "move", "cancel", "show", "add", "strike", "note", "rule"]
OtherAct = Literal["keep", "forget", "private", "undo", "chat", "world"]
SegmentAct = Literal[TellingAct, AskingAct, OrderingAct, OtherAct]
Mark = Literal["change", "weighty", "birthday", "death", "wish", "play", "quote"]
SpanKind = Literal["person", "time", "old", "new", "title", "list", "item"]

TELLING: frozenset[SegmentAct] = frozenset(get_args(TellingAct))
ASKING: frozenset[SegmentAct] = frozenset(get_args(AskingAct))
ORDERING: frozenset[SegmentAct] = frozenset(get_args(OrderingAct))
UNASSERTED: frozenset[Mark] = frozenset({"wish", "play", "quote"})


class Span(Value):
    kind: SpanKind
    start: int
    end: int


class TaggedSegment(Value):
    """What would be one sentence, had the writer used full stops. It holds places, not words."""

    start: int
    end: int
    act: SegmentAct
    confidence: float = 1.0
    """In the act."""
    marks: tuple[Mark, ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def is_asserted(self) -> bool:
        return UNASSERTED.isdisjoint(self.marks)

    def words(self, text: str) -> str:
        return text[self.start : self.end]

    def spanned(self, kind: SpanKind, text: str) -> list[str]:
        return [text[span.start : span.end] for span in self.spans if span.kind == kind]


class Named(Value):
    """A person or pet in a passage."""

    words: str
    keys: tuple[str, ...]
    """Each name and role that they go by there."""


def is_private(segments: Sequence[TaggedSegment]) -> bool:
    """Whether the user asks her not to keep the message, and names nothing else that is to go."""
    likely = [segment for segment in segments if segment.confidence >= 0.5]
    named = (span.kind == "title" for s in likely if s.act == "forget" for span in s.spans)
    return any(segment.act == "private" for segment in likely) and not any(named)


def questions_in(segments: Sequence[TaggedSegment], text: str) -> list[list[TaggedSegment]]:
    """The segments that ask about the user's life. Only a question mark parts two questions."""
    groups: list[list[TaggedSegment]] = []
    for segment in (segment for segment in segments if segment.act in ASKING):
        if not groups or ("?" in groups[-1][-1].words(text) and "?" in segment.words(text)):
            groups.append([])
        groups[-1].append(segment)
    return groups
