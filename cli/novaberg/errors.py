"""The failure that a command reports as one line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class CommandError(Exception):
    """Its message names the cause and the way out."""


def describe(error: "ValidationError") -> str:
    """Each fault with its field, and without the value, which may be long or a secret."""
    faults = [
        (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, "))
        for fault in error.errors()
    ]
    return "; ".join(f"`{field}`: {message}" if field else message for field, message in faults)


def as_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def expected_errors() -> tuple[type[Exception], ...]:
    """Failures whose message is written for the user. Anything else is a fault of ours."""
    from novaberg_gateway.domain.refusal import Refused
    from novaberg_mesh import CannotStart, Unavailable
    from novaberg_mesh.history.records import UnreadableLog
    from novaberg_models.chat import ModelError
    from novaberg_models.downloads import DownloadError

    return (
        CommandError,
        DownloadError,
        ModelError,
        CannotStart,
        Unavailable,
        UnreadableLog,
        Refused,
        OSError,
    )
