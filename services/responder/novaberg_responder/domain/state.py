"""The wordings of the last replies, so that she does not repeat herself."""

from novaberg_contracts import Envelope, Value
from novaberg_contracts.responder import ReplyComposed

REPLIES = 12


class Recent(Value):
    wendungen: tuple[tuple[str, ...], ...] = ()
    """One entry for each reply, the newest first."""

    def age(self, mark: str) -> int:
        """How many replies lie after its last use; `REPLIES` if that is out of sight."""
        return next((n for n, marks in enumerate(self.wendungen) if mark in marks), REPLIES)


def evolve(state: Recent, envelope: Envelope) -> Recent:
    event = envelope.data
    if isinstance(event, ReplyComposed) and event.reply.text:
        return Recent(wendungen=(event.wendungen, *state.wendungen)[:REPLIES])
    return state
