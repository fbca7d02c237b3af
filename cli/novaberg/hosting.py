"""Lends the gateway the commands that the page Konto offers."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door

_REACHES_ALL = sa.text("""
    SELECT count(*) = cardinality(CAST(:schemas AS text[])) FROM pg_namespace
    WHERE CAST(nspname AS text) = ANY (:schemas) AND has_schema_privilege(oid, 'USAGE')
""")


@dataclass(frozen=True)
class CommandHost:
    """It loads the other services' code only when needed, as a lone gateway can do without."""

    door: Door
    sign_in_command: str | None = None

    async def reaches_all_tables(self) -> bool:
        found = await self.door.db.execute(_REACHES_ALL, {"schemas": list(SERVICES)})
        return bool(found.scalar())

    async def export(self, user: str, write: Callable[[str], object]) -> None:
        from novaberg.history.upkeep import export_user

        await export_user(self.door, user, write)

    async def erase(self, user: str) -> None:
        from novaberg.history.upkeep import erase_user

        await erase_user(self.door, user)


def sign_in_command(operator: str, folder: Path) -> str:
    """With whole paths, as the environment is seldom on the `PATH`."""
    program = str(Path(sys.argv[0]).absolute())
    return shlex.join([program, "user", "link", operator, "--operator", "--data", str(folder)])
