"""What she keeps of her last replies, so that she neither repeats nor contradicts herself."""

from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Value
from novaberg_contracts.emotions import group_of
from novaberg_contracts.responder import Conveyed, ReplyComposed, Task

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
    mitgefuehl: AwareDatetime | None = None
    """When she last met something sad, unless good news has come since."""

    def age(self, mark: str) -> int:
        """How many replies lie after its last use; `REPLIES` if that is out of sight."""
        return next((n for n, marks in enumerate(self.wendungen) if mark in marks), REPLIES)


def evolve(state: Recent, envelope: Envelope) -> Recent:
    event = envelope.data
    if isinstance(event, ReplyComposed) and event.neubeginn:
        state = state.model_copy(update={"neubeginn": envelope.turn})
    if isinstance(event, ReplyComposed) and event.reply.text:
        wendungen = (event.wendungen, *state.wendungen)[:REPLIES]
        meant = event.reply.gemeint or Conveyed()
        is_moved = meant.emotion == "traurigkeit" and meant.arousal > _MOVED
        since = None if group_of(meant.emotion) == "positiv" else state.mitgefuehl
        mitgefuehl = envelope.at if is_moved else since
        changes = {"wendungen": wendungen, "aufgabe": event.aufgabe, "mitgefuehl": mitgefuehl}
        return state.model_copy(update=changes)
    return state
