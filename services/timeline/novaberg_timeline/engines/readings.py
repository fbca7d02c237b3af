"""What both readers of the gate get and give."""

from novaberg_contracts import Value
from novaberg_contracts.triples import Candidate, EventReading


class GateRequest(Value):
    kandidaten: tuple[Candidate, ...]


class GateAnswer(Value):
    ereignisse: tuple[EventReading | None, ...]
    """One for each candidate; None where it is no event."""
