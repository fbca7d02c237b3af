"""German time expressions: finding them in chat text, resolving them, and wording times.

Everything here is a pure function of its arguments. Text becomes tokens (`tokens`, `quantities`),
tokens become phrases (`grammar`, `parser`), and phrases are put on the calendar (`resolver`).
"""

from novaberg_german.times.anchors import hangs_on_another, resolve_beside
from novaberg_german.times.clocks import advance, at_wall_time, wall_time
from novaberg_german.times.moves import resolve_move
from novaberg_german.times.parser import Span, find_times
from novaberg_german.times.phrase import Amount
from novaberg_german.times.reading import Duration, NoReading, Precision, Reading, Recurrence
from novaberg_german.times.recurrence import series_days
from novaberg_german.times.resolver import bare_weekday, resolve
from novaberg_german.times.wording import (
    render_amount,
    render_clock,
    render_recurrence,
    render_short,
    render_spoken,
)

__all__ = [
    "Amount",
    "Duration",
    "NoReading",
    "Precision",
    "Reading",
    "Recurrence",
    "Span",
    "advance",
    "at_wall_time",
    "bare_weekday",
    "find_times",
    "hangs_on_another",
    "render_amount",
    "render_clock",
    "render_recurrence",
    "render_short",
    "render_spoken",
    "resolve",
    "resolve_beside",
    "resolve_move",
    "series_days",
    "wall_time",
]
