"""What follows when the machine's clock had run ahead, and is put right."""

from datetime import datetime

from pydantic import AwareDatetime

from novaberg_contracts.base import Event
from novaberg_contracts.fakten import GraphChanged


class ClockSetBack(Event, type="gateway.clock_set_back"):
    """Every speaking time after this event's, up to `was`, counts as this event's from now on."""

    was: AwareDatetime
    since: AwareDatetime
    """The last speaking time that was right."""
    wake_at: AwareDatetime | None = None


class FactsSetBack(GraphChanged, type="fakten.set_back"):
    """Facts that were told under the wrong clock got the right time."""


class PassagesSetBack(Event, type="gedaechtnis.set_back"):
    was: AwareDatetime


def corrected(moment: datetime, at: datetime, was: datetime) -> datetime:
    return at if at < moment <= was else moment
