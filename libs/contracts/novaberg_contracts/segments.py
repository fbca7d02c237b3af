"""A message as the tagger cuts it. Segments hold places in the text, never its words."""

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
    """What would be one sentence, had the writer used full stops."""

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
