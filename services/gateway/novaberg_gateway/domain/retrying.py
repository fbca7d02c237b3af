"""Whether the input behind a dead letter may be handled again, as a new turn.

The event itself cannot be: its turn has moved on, and every service would find it late.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from novaberg_contracts import Event
from novaberg_contracts.auftraege import OrdersFinished
from novaberg_contracts.fakten import FactsWrittenOnRequest
from novaberg_contracts.gateway import Input, Message, Tick
from novaberg_contracts.timeline import CalendarWritten, EventsEntered
from novaberg_contracts.writes import UndoOrdered

NO_TURN = "the event is unreadable or belongs to no turn, so there is nothing to handle again"
ORDER_HAS_RUN = "an order of that turn has run already, and would run twice"
_ASK_THE_USER = "only the user can say it again"


@dataclass(frozen=True)
class FailedTurn:
    input: Input
    at: datetime
    zone: str
    settled: bool
    withheld: bool
    overtaken: bool
    """The pair has a later turn that is no wake-up."""
    near_question: bool
    """The turn's reply, or the one before it, asked the user to decide something."""


def objection(turn: FailedTurn, clock: datetime) -> str | None:
    """Why a retry at the pair's `clock` would be wrong; None if nothing speaks against it."""
    if not turn.settled:
        return "its turn is still open; retry once that has ended at its deadline"
    if isinstance(turn.input, Tick):
        return "it was a wake-up, and the pair is woken again by itself while something is due"
    if turn.withheld:
        return "the user had that turn forgotten"
    if turn.overtaken:
        return f"the pair has a newer input, which this one could overwrite; {_ASK_THE_USER}"
    if isinstance(turn.input, Message) and turn.near_question:
        return f"the message could now be taken as the answer to another question; {_ASK_THE_USER}"
    zone = ZoneInfo(turn.zone)
    if clock.astimezone(zone).date() != turn.at.astimezone(zone).date():
        return f"the pair's clock has left that day, so its dates would shift; {_ASK_THE_USER}"
    return None


def has_run_orders(events: Iterable[Event]) -> bool:
    """What was only stated may be repeated, as that confirms it. What was ordered may not."""
    return any(map(_is_order_done, events))


def _is_order_done(event: Event) -> bool:
    match event:
        case OrdersFinished():
            return any(outcome.geaendert for outcome in event.outcomes)
        case CalendarWritten():
            return any(result.geaendert for result in event.ergebnisse)
        case _:
            return isinstance(event, FactsWrittenOnRequest | EventsEntered | UndoOrdered)
