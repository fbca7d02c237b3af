"""Events that the runtime writes for any service, and a service's health."""

from uuid import UUID

from novaberg_contracts.base import Event, Value


class Noted(Event, type="mesh.noted"):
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


class ReplicaHealth(Value):
    service: str
    replica: str
    problems: tuple[str, ...] = ()
    """Why the replica is not ready; empty if it is."""
    outbox: int = 0
    dead_letters: int = 0
