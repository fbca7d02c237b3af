"""A pair's queue of turns: one is open at a time, and they open in the order of their numbers."""

from datetime import datetime
from typing import Any

from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Value
from novaberg_contracts.clock import ClockSetBack, corrected
from novaberg_contracts.conversation import Character
from novaberg_contracts.forgetting import TranscriptCleaned
from novaberg_contracts.gateway import (
    InputAccepted,
    PairOpened,
    Replied,
    Tick,
    TurnAdmitted,
    TurnSettled,
)
from novaberg_contracts.imports import TextsImported
from novaberg_contracts.timeline import Reminder
from novaberg_gateway.domain.checks import DEFAULT_ZONE


class OpenTurn(Value):
    art: str
    text: str | None
    zone: str
    character: Character
    failed: tuple[str, ...] = ()
    cleaned: bool = False
    notice: str | None = None


class Queue(Value):
    character: str | None = None
    """None until the pair is opened."""
    zone: str = DEFAULT_ZONE
    accepted: int = 0
    settled: int = 0
    imported: int = 0
    """How many texts were ever imported."""
    open: OpenTurn | None = None
    clock: AwareDatetime | None = None
    """The newest speaking time."""
    scripted: bool = False
    next_due: dict[str, AwareDatetime | None] = {}
    wake_at: AwareDatetime | None = None
    erinnert: tuple[Reminder, ...] = ()
    """The reminders sent since the last turn that settled without a failure."""

    @property
    def waiting(self) -> int:
        return self.accepted - self.settled - (self.open is not None)

    @property
    def due(self) -> datetime | None:
        return min(filter(None, self.next_due.values()), default=None)

    def not_before_clock(self, moment: datetime) -> datetime:
        return max(moment, self.clock or moment)


def evolve(queue: Queue, envelope: Envelope) -> Queue:
    update: dict[str, Any]
    match event := envelope.data:
        case PairOpened():
            update = {"character": event.character}
        case InputAccepted():
            update = {
                "accepted": envelope.turn,
                "clock": envelope.at,
                "zone": event.zone,
                "scripted": event.scripted,
                "wake_at": None,
            }
        case ClockSetBack() if queue.clock:
            clock = corrected(queue.clock, envelope.at, event.was)
            update = {"clock": clock, "wake_at": event.wake_at}
        case TextsImported():
            update = {"imported": queue.imported + len(event.texts)}
        case TurnAdmitted():
            turn = OpenTurn(
                art=event.input.art,
                text=event.text,
                zone=event.zone,
                character=event.character,
                notice=event.input.notice if isinstance(event.input, Tick) else None,
            )
            update = {"open": turn}
        case TranscriptCleaned() if queue.open:
            own = [each.text for each in event.replaced if each.turn == queue.settled + 1]
            cleaned = {"text": own[0], "cleaned": True} if own else {}
            update = {"open": queue.open.model_copy(update=cleaned)}
        case Replied() if queue.open:
            update = {
                "open": queue.open.model_copy(update={"failed": event.failed}),
                "erinnert": (*queue.erinnert, *event.reply.erinnert),
            }
        case TurnSettled():
            update = {
                "open": None,
                "settled": envelope.turn,
                "next_due": event.next_due,
                "wake_at": event.wake_at,
                "erinnert": queue.erinnert if event.failed else (),
            }
        case _:
            return queue
    return queue.model_copy(update=update)
