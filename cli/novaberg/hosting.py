"""Lends the gateway the commands that the page Konto offers."""

import shlex
import sys
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from novaberg.delegation import Order, carry_out, delegate, is_offered
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door

_REACHES_ALL = sa.text("""
    SELECT count(*) = cardinality(CAST(:schemas AS text[])) FROM pg_namespace
    WHERE CAST(nspname AS text) = ANY (:schemas) AND has_schema_privilege(oid, 'USAGE')
""")


@dataclass(frozen=True)
class CommandHost:
    """It does the work itself if it reaches all tables, and else delegates it."""

    door: Door
    sign_in_command: str | None = None

    async def can_export_and_erase(self) -> bool:
        return await self._reaches_all_tables() or await is_offered(self.door.mesh.client)

    async def export(self, user: str, file: IO[bytes]) -> None:
        await self._have_done(Order(action="export", user=user), file)

    async def erase(self, user: str) -> None:
        await self._have_done(Order(action="erase", user=user), BytesIO())

    async def _have_done(self, order: Order, file: IO[bytes]) -> None:
        if await self._reaches_all_tables():
            await carry_out(self.door, order, file)
        else:
            await delegate(self.door.mesh.client, order, file)

    async def _reaches_all_tables(self) -> bool:
        found = await self.door.db.execute(_REACHES_ALL, {"schemas": list(SERVICES)})
        return bool(found.scalar())


def sign_in_command(operator: str, folder: Path) -> str:
    """With whole paths, as the environment is seldom on the `PATH`."""
    program = str(Path(sys.argv[0]).absolute())
    return shlex.join([program, "user", "link", operator, "--operator", "--data", str(folder)])
