"""What still counts of an order that arrives after later turns have run."""

from novaberg_contracts import Envelope, Value
from novaberg_contracts.fakten import FactsOrdered, FactsWrittenOnRequest, GraphChanged
from novaberg_contracts.forgetting import FactsForgotten


class Progress(Value):
    changed: int = 0
    """The newest turn that changed the facts or ordered a change, such as a forgetting."""


def evolve(progress: Progress, envelope: Envelope) -> Progress:
    is_change = isinstance(envelope.data, GraphChanged | FactsWrittenOnRequest | FactsForgotten)
    is_newer = envelope.turn > progress.changed
    return Progress(changed=envelope.turn) if is_change and is_newer else progress


def remainder(order: FactsOrdered, turn: int, progress: Progress) -> FactsOrdered | None:
    """A statement counts if it cannot undo a newer one.

    An explicit order was reported as unconfirmed, and the user may have given another.
    """
    return order if order.anlass == "passiv" and progress.changed <= turn else None
