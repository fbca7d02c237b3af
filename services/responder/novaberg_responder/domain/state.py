"""What she keeps of her last replies, so that she neither repeats nor contradicts herself."""

from novaberg_contracts import Envelope, Value
from novaberg_contracts.responder import ReplyComposed, Task

REPLIES = 12
_MOVED = 0.3
"""She conveys more sadness than this at grief, and less at a nuisance."""


class Recent(Value):
    wendungen: tuple[tuple[str, ...], ...] = ()
    """One entry for each reply, the newest first."""
    aufgabe: Task | None = None
    """What a model did in the last reply."""
    neubeginn: int = 0
    """The last turn in which something was forgotten or undone."""
    mitgefuehl: bool = False
    """Her last reply met something sad."""

    def age(self, mark: str) -> int:
        """How many replies lie after its last use; `REPLIES` if that is out of sight."""
        return next((n for n, marks in enumerate(self.wendungen) if mark in marks), REPLIES)


def evolve(state: Recent, envelope: Envelope) -> Recent:
    event = envelope.data
    if isinstance(event, ReplyComposed) and event.neubeginn:
        state = state.model_copy(update={"neubeginn": envelope.turn})
    if isinstance(event, ReplyComposed) and event.reply.text:
        wendungen = (event.wendungen, *state.wendungen)[:REPLIES]
        meant = event.reply.gemeint
        is_moved = meant is not None and meant.emotion == "traurigkeit" and meant.arousal > _MOVED
        changes = {"wendungen": wendungen, "aufgabe": event.aufgabe, "mitgefuehl": is_moved}
        return state.model_copy(update=changes)
    return state
