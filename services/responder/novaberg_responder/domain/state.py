"""The wordings of the last replies, so that she does not repeat herself."""

from novaberg_contracts import Envelope, Value
from novaberg_contracts.responder import ReplyComposed, Task

REPLIES = 12


class Recent(Value):
    wendungen: tuple[tuple[str, ...], ...] = ()
    """One entry for each reply, the newest first."""
    aufgabe: Task | None = None
    """What a model did in the last reply."""
    neubeginn: int = 0
    """The last turn in which something was forgotten or undone."""

    def age(self, mark: str) -> int:
        """How many replies lie after its last use; `REPLIES` if that is out of sight."""
        return next((n for n, marks in enumerate(self.wendungen) if mark in marks), REPLIES)


def evolve(state: Recent, envelope: Envelope) -> Recent:
    event = envelope.data
    if isinstance(event, ReplyComposed) and event.neubeginn:
        state = state.model_copy(update={"neubeginn": envelope.turn})
    if isinstance(event, ReplyComposed) and event.reply.text:
        wendungen = (event.wendungen, *state.wendungen)[:REPLIES]
        return state.model_copy(update={"wendungen": wendungen, "aufgabe": event.aufgabe})
    return state
