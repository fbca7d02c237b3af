"""How a service takes forgotten words out of its own lasting events."""

from novaberg_contracts.base import Event
from novaberg_contracts.envelope import Envelope


class Eraser:
    """One is made for each erasure of a pair. This one suits a service whose events hold no words.

    It is shown all of the service's lasting events in their order, and is then asked about each.
    What it leaves must project to the same rows, and a second erasure must change nothing.
    """

    def learn(self, envelope: Envelope) -> None:
        pass

    def clean(self, envelope: Envelope) -> Event | None:
        """None drops the event."""
        return envelope.data
