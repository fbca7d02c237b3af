"""The numbers that the rules use."""

from pydantic import BaseModel, Field


class Tuning(BaseModel, frozen=True):
    max_value_chars: int = 120
    mappe_chars: int = 1200
    decay_per_day: float = Field(default=0.0015, ge=0.00001)
    dormant_below: float = Field(default=0.1, ge=0.01, le=1)
    history_after_days: int = 365
    """A reported event this long before a value was stated does not replace that value."""
