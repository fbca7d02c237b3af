"""What only the command that serves the gateway can do, as it knows every service."""

from typing import IO, Protocol

from novaberg_gateway.domain.refusal import Refused


class Busy(Refused):
    def __init__(self) -> None:
        super().__init__("busy", "another export or erasure is running; try again in a moment")


class Host(Protocol):
    @property
    def sign_in_command(self) -> str | None:
        """A command that prints a link, if one works in any shell on this machine."""

    async def can_export_and_erase(self) -> bool:
        """Both need a process that reaches every service's tables."""

    async def export(self, user: str, file: IO[bytes]) -> None: ...

    async def erase(self, user: str) -> None: ...
