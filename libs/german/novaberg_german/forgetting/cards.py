"""Forgetting in a contact's card, whose lines read alike but stand each for itself."""

from collections.abc import Collection, Iterable, Sequence

from novaberg_contracts.forgetting import Clue, Stretch
from novaberg_german.cards import lines_in
from novaberg_german.forgetting.pieces import Piece
from novaberg_german.text.words import words

_POSTCODE = 5


def pieces_of_card(card: str) -> list[Piece]:
    lines = (Piece(start, end, card[start:end]) for start, end in lines_in(card))
    return [line for line in lines if words(line.text)]


def lines_alone(lines: Sequence[Piece], hits: Collection[int]) -> tuple[Stretch, ...]:
    """Nothing if they are all of the card."""
    spans = tuple((lines[place].start, lines[place].end) for place in sorted(hits))
    return spans if len(spans) < len(lines) else ()


def without_postcodes(clues: Iterable[Clue]) -> list[Clue]:
    """Many contacts share a postcode or a dialling code, so on a card it is no secret."""
    return [clue for clue in clues if not _is_postcode(" ".join(clue.words))]


def _is_postcode(word: str) -> bool:
    return word.isdigit() and len(word) == _POSTCODE
