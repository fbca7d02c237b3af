"""What a run does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    turns: int = 2000
    pairs: int = 50
    faults: int = 35
    seed: int = 1
    seconds: float = 15.0
    """How long a pause or a hang lasts. The shortest deadline of a stage is 7 s here."""
    replicas: int = 2
    compact: bool = False
    """All services but the gateway share one process for each replica."""
    inbox: bool = True
    compacting: bool = True
    """Forgotten words are erased and working events expire all through the run."""
    only: tuple[str, ...] = ()
    """The kinds of fault to draw from; by default, all."""
    patience: float = 240.0
    """After this long without a new reply, the run is checked as it stands."""
