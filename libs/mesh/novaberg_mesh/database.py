"""One service's schema in Postgres."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Protocol

import asyncpg
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from novaberg_mesh.errors import DatabaseDown

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Rows = sa.CursorResult[*tuple[Any, ...]]

# Lost connection, deadlock, out of resources, shutdown, and a transaction that sat idle.
_PASSING_STATES = ("08", "40", "53", "57", "25P03")
_NO_IDLE_LIMIT = sa.text("SET LOCAL idle_in_transaction_session_timeout = 0")

SCRATCH = "pg_temp"
"""Tables in this schema belong to one connection and go with it, however its process ends."""


class Db(Protocol):
    """Runs statements, in autocommit or within the handler's transaction."""

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows: ...


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (OSError, sa.exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise DatabaseDown(f"Postgres is unavailable: {type(error).__name__}") from error
    except DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None) or ""
        if error.connection_invalidated or state.startswith(_PASSING_STATES):
            raise DatabaseDown(f"Postgres is unavailable: {state or 'connection lost'}") from error
        raise


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        with _outages():
            return await self.connection.execute(statement, parameters)


class Database:
    """Tables name no schema. The search path picks it, so a rebuild can use a scratch one."""

    def __init__(
        self, url: str, schema: str, session: Mapping[str, str] | None = None, pool_size: int = 5
    ) -> None:
        self.schema = schema
        self.is_scratch = schema == SCRATCH
        server_settings = {
            "search_path": f"{schema},public",
            "application_name": f"novaberg-{schema}",
            # A paused replica must not keep its pair's row locked.
            "idle_in_transaction_session_timeout": "10s",
            "jit": "off",
            **(session or {}),
        }
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(url, server_settings=server_settings, timeout=5),
            isolation_level="AUTOCOMMIT",
            pool_size=1 if self.is_scratch else pool_size,
            max_overflow=0,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            hide_parameters=True,
        )

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        with _outages():
            async with self.engine.connect() as connection:
                return await connection.execute(statement, parameters)

    @asynccontextmanager
    async def transaction(self, *, patient: bool = False) -> AsyncIterator[Transaction]:
        """A `patient` one may sit idle, as maintenance must."""
        with _outages():
            async with self.engine.connect() as connection:
                await connection.execution_options(isolation_level="READ COMMITTED")
                async with connection.begin():
                    if patient:
                        await connection.execute(_NO_IDLE_LIMIT)
                    yield Transaction(connection)

    async def close(self) -> None:
        await self.engine.dispose()
