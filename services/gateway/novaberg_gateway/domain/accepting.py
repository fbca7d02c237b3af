"""Gives an input its turn number and its speaking time."""

from dataclasses import dataclass
from datetime import datetime

from novaberg_contracts.gateway import Input, InputAccepted, PairOpened, Tick
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.domain.tuning import Tuning


@dataclass(frozen=True)
class Submission:
    user: str
    character: str
    input: Input
    zone: str
    at: datetime | None = None
    """A script's speaking time."""


@dataclass(frozen=True)
class Numbered:
    event: PairOpened | InputAccepted
    turn: int
    at: datetime


def accept(queue: Queue, submission: Submission, now: datetime, tuning: Tuning) -> list[Numbered]:
    """The last event is the input's own. A wake-up that is already due goes before it."""
    if queue.waiting >= tuning.waiting_per_pair:
        raise Refused("busy", f"{queue.waiting} messages are waiting; send it again after a reply")
    if submission.at and queue.clock and submission.at < queue.clock:
        raise Refused(
            "bad_request",
            f"the speaking time is before the pair's last one, {queue.clock.isoformat()}; "
            "give a later time",
        )
    at = submission.at or queue.not_before_clock(now)
    scripted = submission.at is not None
    events = [] if scripted else wake(queue, now)
    if queue.character is None:
        events.append(
            Numbered(PairOpened(user=submission.user, character=submission.character), 0, at)
        )
    turn = max([queue.accepted, *(event.turn for event in events)]) + 1
    accepted = InputAccepted(input=submission.input, zone=submission.zone, scripted=scripted)
    return [*events, Numbered(accepted, turn, at)]


def wake(queue: Queue, now: datetime) -> list[Numbered]:
    """One tick, if a service asked for it and the wall clock may wake the pair."""
    if queue.wake_at is None or now < queue.wake_at:
        return []
    tick = InputAccepted(input=Tick(), zone=queue.zone)
    return [Numbered(tick, queue.accepted + 1, queue.not_before_clock(now))]
