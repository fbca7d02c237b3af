"""The gateway's limits."""

from pydantic import BaseModel, Field


class Tuning(BaseModel, frozen=True):
    turns_in_flight: int = Field(default=8, ge=1)
    """Across all pairs. Load then queues here, and trips no deadline inside the mesh."""
    waiting_per_pair: int = Field(default=20, ge=1)
    messages_per_minute: int = Field(default=120, ge=1)
    exchanges: int = Field(default=5, ge=0)
    """How many earlier exchanges a turn is given."""
    wake_retry_seconds: float = Field(default=30, gt=0)
    push_retry_seconds: float = Field(default=2, gt=0)
    """The pause after a failed push. It doubles with each further one."""
    push_hours: float = Field(default=24, gt=0)
    """How long a push is tried."""
