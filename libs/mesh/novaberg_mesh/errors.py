"""Failures that pass, as opposed to faults in a handler."""


class Unavailable(Exception):
    """A server or service cannot be reached now. The same call may work later."""


class DatabaseDown(Unavailable):
    """Postgres is unreachable, restarting or out of room."""


class DiskFull(DatabaseDown):
    """Postgres has refused a write. It may still answer every read."""

    def __init__(self) -> None:
        super().__init__("Postgres is unavailable: its disk is full")


class PairSealed(Unavailable):
    """The pair is erased or being imported, and takes no commands."""


class Outdated(BaseException):
    """Another replica changed the pair first, so the handler must decide again.

    It is no `Exception`, so that a handler which catches its own faults lets it through.
    """


class Unsafe(Exception):
    """What a dead letter left undone could do harm now, or mean something else."""


class CannotStart(Exception):
    """The mesh cannot start. The message names the cause and the way out."""
