"""What is kept of a turn's working events when they expire."""

from uuid import UUID

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.base import Event, Value
from novaberg_contracts.derivation import ObjectClass


class Bound(Value):
    id: UUID
    klasse: ObjectClass = "person"
    weg: str | None = None


class TurnSummarised(Event, type="gateway.turn_summarised"):
    """The sources and writes of a reply, by id, and what `measure` counts of its turn."""

    gebunden: tuple[Bound, ...] = ()
    fakten: tuple[UUID, ...] = ()
    erinnerungen: tuple[UUID, ...] = ()
    gelernt: tuple[UUID, ...] = ()
    verworfen: tuple[str, ...] = ()
    auftraege: tuple[Outcome, ...] = ()
    """Each has its `text` only if the reply holds that too, so that both are forgotten at once."""
    answered: bool = False
    """The message answered her question."""
    counts: dict[str, dict[str, int]] = {}
