"""Events that the runtime writes for any service, and a service's health."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime, Field, JsonValue

from novaberg_contracts.base import Event, Value

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.015, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 30, 120)
"""The upper bounds, in seconds, by which durations are counted."""
WINDOW_SECONDS = 300


class Noted(Event, type="mesh.noted", lasts=False):
    """A handler changed nothing. This carries its trace, so that every run is in the log."""


class Late(Event, type="mesh.late"):
    """An input came after its turn had moved on, and had no effect."""

    input_id: UUID
    input_type: str


class DeadLettered(Event, type="mesh.dead_lettered"):
    """An input kept failing and was set aside."""

    input_id: UUID
    input_type: str
    error: str


class Erased(Event, type="mesh.erased"):
    """The tombstone of a pair, and all that the log keeps of it."""


class StateKept(Event, type="mesh.state_kept", lasts=False):
    """A service's state after the pair's expired turns. It stands in for their working events.

    The archive has one for each service, and replaces it when more turns expire.
    """

    state: dict[str, JsonValue]


class Durations(Value):
    counts: tuple[int, ...]
    """One for each of `BUCKETS`, and one for what took longer."""
    seconds: float


class Work(Value):
    durations: dict[str, Durations] = {}
    """By handler or query."""
    errors: int = 0
    redeliveries: int = 0
    fallbacks: int = 0
    """Calls in which the embedded reader stood in for the language model."""


class ModelHealth(Value):
    name: str
    last_call: AwareDatetime | None
    problem: str | None
    """Why the last call failed, if it did."""
    silent_seconds: float | None = None
    """How long a reply has been waiting for the server, if that is a third of its timeout."""


class ReplicaHealth(Value):
    service: str
    replica: str
    problems: tuple[str, ...] = ()
    """Why the replica is not ready; empty if it is."""
    outbox: int = 0
    dead_letters: int = 0
    uptime_seconds: float = 0.0
    memory_bytes: int = 0
    total: Work = Field(default_factory=Work)
    recent: Work = Field(default_factory=Work)
    """Within the last `WINDOW_SECONDS`."""
    model: ModelHealth | None = None


class DeadLetter(Value):
    """All but its content. An unreadable event has neither turn nor type."""

    id: UUID
    pair: str
    turn: int | None = None
    type: str | None = None
    error: str
    buried: AwareDatetime


class DeadLetters(Value):
    total: int
    items: tuple[DeadLetter, ...]


class DeadLetterRequest(Value):
    """For a page of a service's dead letters, or for the one with that `id`."""

    id: UUID | None = None
    discard: bool = False
    offset: int = 0
    limit: int = 50


class MakeUpRequest(Value):
    letter: DeadLetter
    overtaken: bool
    """The user has said or changed something since."""


class MadeUp(Value):
    outcome: Literal["done", "unsafe", "failed"]
    error: str | None = None
