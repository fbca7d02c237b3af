"""An earlier message, read for what a request to forget may take from it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from novaberg_contracts.forgetting import Part, Stretch
from novaberg_contracts.segments import ORDERING
from novaberg_german.forgetting.cards import lines_alone
from novaberg_german.forgetting.pieces import Nearness, Piece, concerned, refers_to, words_in

_IN_ONE_BREATH = timedelta(minutes=20)
_MARGIN = 0.07


@dataclass(frozen=True)
class Message:
    turn: int
    at: datetime
    text: str
    pieces: Sequence[Piece]
    is_card: bool = False

    @property
    def is_empty(self) -> bool:
        """Such as "Ja." or "Um zehn"."""
        return all(piece.is_empty for piece in self.pieces)

    @property
    def tells(self) -> bool:
        return any(piece.tells and not piece.is_empty for piece in self.pieces)

    @property
    def only_orders(self) -> bool:
        return all(piece.is_empty or piece.act in ORDERING for piece in self.pieces)

    def part(self, hits: Collection[int], near: Nearness | None) -> Part:
        if self.is_card:
            return Part(turn=self.turn, spans=lines_alone(self.pieces, hits))
        return Part(turn=self.turn, spans=concerned(self.pieces, hits, near))

    def just(self, spans: Sequence[Stretch]) -> Part:
        """These spans and no more, unless nothing is left beside them."""
        inside = self.within(spans)
        is_all = all(p.is_empty for n, p in enumerate(self.pieces) if n not in inside)
        return Part(turn=self.turn, spans=() if is_all else tuple(spans))

    def words(self, part: Part) -> str:
        return words_in(self.text, part.spans)

    def within(self, spans: Sequence[Stretch]) -> set[int]:
        """The places of the pieces that touch the spans."""
        return {
            place
            for place, piece in enumerate(self.pieces)
            if any(start < piece.end and piece.start < end for start, end in spans)
        }

    def follows(self, earlier: "Message") -> bool:
        is_talk = not (self.is_card or earlier.is_card)
        return is_talk and self.at - earlier.at <= _IN_ONE_BREATH

    def perhaps_more(self, part: Part, near: Nearness) -> Part | None:
        """Its sentences that only just failed to belong to that part."""
        gone = self.within(part.spans)
        wider = self.part(gone, lambda one, other: near(one, other) + _MARGIN) if gone else part
        places = self.within(wider.spans or [(0, len(self.text))]) - gone if gone else set()
        pieces = [self.pieces[n] for n in sorted(places) if n > min(gone)]
        spans = tuple((piece.start, piece.end) for piece in pieces if not piece.is_empty)
        return Part(turn=self.turn, spans=spans) if spans else None

    def goes_on_with(self, earlier: "Message", part: Part) -> Part | None:
        """What it adds to that part of the message before it."""
        telling = [n for n, piece in enumerate(self.pieces) if piece.tells and not piece.is_empty]
        if not (telling and self.follows(earlier)):
            return None
        is_more = refers_to(self.pieces[telling[0]], earlier.words(part))
        return self.part(telling[:1], None) if is_more else None


def united(parts: Iterable[Part]) -> tuple[Part, ...]:
    """One for each turn, in order."""
    by_turn: dict[int, list[Part]] = {}
    for part in parts:
        by_turn.setdefault(part.turn, []).append(part)
    return tuple(Part(turn=turn, spans=_spans(own)) for turn, own in sorted(by_turn.items()))


def _spans(parts: Sequence[Part]) -> tuple[Stretch, ...]:
    if not all(part.spans for part in parts):
        return ()
    spans: list[Stretch] = []
    for start, end in sorted(span for part in parts for span in part.spans):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return tuple(spans)
