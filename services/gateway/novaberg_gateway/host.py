"""What only the command that serves the gateway can do, as it knows every service."""

from collections.abc import Callable
from typing import Protocol


class Host(Protocol):
    @property
    def sign_in_command(self) -> str | None:
        """A command that prints a link, if one works in any shell on this machine."""

    async def reaches_all_tables(self) -> bool:
        """Exporting and erasing need that. A gateway under its own database role does not."""

    async def export(self, user: str, write: Callable[[str], object]) -> None: ...

    async def erase(self, user: str) -> None: ...
