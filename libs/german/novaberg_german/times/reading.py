"""What the resolver returns."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from novaberg_german.times.phrase import Amount, Qualifier

Precision = Literal["minute", "day", "month"]
Frequency = Literal["daily", "weekly", "monthly", "yearly"]


@dataclass(frozen=True, slots=True)
class Recurrence:
    frequency: Frequency
    interval: int = 1
    weekdays: tuple[int, ...] = ()
    """Monday is 0."""
    nth: int | None = None
    """For a monthly series on a weekday: which one of the month; -1 is the last."""
    day: int | None = None
    """The day of the month that was asked for, which a short month may lack."""
    until: date | None = None
    rfc: str | None = None
    """The parts of an RRULE that choose its days, in place of the three fields above."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A point, a span or the first occurrence of a series, in local time.

    At `day` and `month` precision `start` and `end` are local midnights: `end` is the last day,
    or the first of the last month, and belongs to the span.
    """

    start: datetime
    precision: Precision
    end: datetime | None = None
    day_given: bool = True
    time_given: bool = False
    year_given: bool = False
    open_range: bool = False
    """Some time within the span ("nächste Woche"), not all of it."""
    until: bool = False
    """Only the end was named: "bis Freitag"."""
    qualifier: Qualifier | None = None
    recurrence: Recurrence | None = None
    lead: Amount | None = None
    assumptions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Duration:
    """A length alone ("zwei Stunden"), or a reminder's lead time ("einen Tag vorher")."""

    amount: Amount
    is_lead: bool = False


@dataclass(frozen=True, slots=True)
class NoReading:
    """`zu_fein` is a move finer than the entry can take. `reason` is German, for the user."""

    kind: Literal["vage", "unlesbar", "zu_fein"]
    reason: str


class UnreadableError(Exception):
    """Raised inside the resolver with a German reason, and returned as `NoReading`."""
