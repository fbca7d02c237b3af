"""What both readers are given, and what they return."""

from novaberg_contracts import Value
from novaberg_contracts.triples import Candidate, Triple


class Request(Value):
    kandidaten: tuple[Candidate, ...]
    erbeten: bool = False
    """The user asked for these to be kept, or agreed to it."""


class Found(Value):
    kandidat: int
    tripel: Triple


class Classification(Value):
    """Unvetted triples."""

    tripel: tuple[Found, ...] = ()
    ausgelassen: int = 0
    """How many candidates were not read."""
