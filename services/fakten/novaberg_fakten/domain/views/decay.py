"""Facts fade with the time since they were last stated."""

from datetime import datetime, timedelta
from math import exp, log

from novaberg_fakten.domain.tuning import Tuning


def strength(gesagt: datetime, now: datetime, tuning: Tuning) -> float:
    days = max(now - gesagt, timedelta()) / timedelta(days=1)
    return exp(-tuning.decay_per_day * days)


def dormant_before(now: datetime, tuning: Tuning) -> datetime:
    """A fact last stated before this moment is dormant."""
    return now - timedelta(days=-log(tuning.dormant_below) / tuning.decay_per_day)
