"""Values that describe a conversation to every service."""

from typing import Literal

from pydantic import AwareDatetime, Field

from novaberg_contracts.base import Value


class Character(Value):
    name: str = "Nova"
    genus: Literal["f", "m", "n"] = "f"
    pflichtbewusstsein: float = Field(default=0.5, ge=0, le=1)
    faktor: float = Field(default=1.0, ge=0)


class Exchange(Value):
    turn: int
    at: AwareDatetime
    text: str | None
    """None if the character spoke first."""
    reply: str


Language = Literal["de", "en"]
QuestionKind = Literal[
    "rueckfrage", "bestimmung", "abweichung", "luecke", "zusammenlegen", "merkangebot"
]


class Frage(Value):
    """The question that a reply asks."""

    art: QuestionKind
    optionen: tuple[str, ...] = ()


class Answer(Value):
    """How a message reads as an answer to the pending question."""

    art: Literal["ja", "nein", "wahl", "keine", "dieselbe", "angabe", "unklar"]
    """`keine` is "keine davon"; `angabe` gives a missing detail or a change."""
    nummer: int | None = None
    """The option chosen, counted from 1."""
    text: str = ""
    """The words that answer."""
