"""Whether a pair's speaking time goes back, as it came from a clock that had run ahead.

A script's time never does: it was given, and not read from the clock.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from novaberg_contracts.clock import ClockSetBack
from novaberg_gateway.domain.queue import Queue

SLACK = timedelta(minutes=2)
"""Replicas' clocks differ. For a step back as small as this, the pair's time only stands still."""
EARLIEST = datetime(2026, 1, 1, tzinfo=UTC)
"""A machine without a battery starts before this, and then its present time is the wrong one."""


@dataclass(frozen=True)
class Lead:
    """The turns that took their time from a clock which was ahead of the present one."""

    newest: datetime
    before: datetime | None
    """The speaking time of the turn before them."""


def set_back(queue: Queue, lead: Lead, now: datetime) -> tuple[ClockSetBack, datetime] | None:
    """The event and its speaking time. An open turn must first end at the time that it has."""
    since = lead.before or now
    at = max(now, since)
    if queue.open or now < EARLIEST or lead.newest <= at:
        return None
    return ClockSetBack(was=lead.newest, since=since, wake_at=None if queue.scripted else now), at
