"""Keeps compaction and the readers of the whole log apart. A lock ends with its process."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from novaberg_gateway.door import Door
from novaberg_mesh.history.archive import RequireLock

_KEY = "hashtextextended('novaberg log', 0)"


def reading(door: Door) -> AbstractAsyncContextManager[RequireLock]:
    return _locked(door, "pg_advisory_xact_lock_shared")


def rewriting(door: Door) -> AbstractAsyncContextManager[RequireLock]:
    return _locked(door, "pg_advisory_xact_lock")


@asynccontextmanager
async def _locked(door: Door, function: str) -> AsyncIterator[RequireLock]:
    async with door.db.transaction(patient=True) as session:
        # As a plain command, which leaves no snapshot open that would keep deleted rows alive.
        await session.command(f"SELECT {function}({_KEY})")
        yield lambda: session.command("SELECT")
