"""The rounding and clamping that all formulas share."""

from math import floor


def half_up(value: float, digits: int) -> float:
    """Round as on paper. The nudge lifts a half that binary floats put just below it."""
    scale = 10.0**digits
    return floor(value * scale + 0.5 + 1e-9) / scale


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))
