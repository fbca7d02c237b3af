"""One service's schema in Postgres."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Protocol, cast

import asyncpg
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from novaberg_mesh.errors import DatabaseDown, DiskFull

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Rows = sa.CursorResult[*tuple[Any, ...]]

# Lost connection, deadlock, out of resources, shutdown, and a transaction that sat idle.
_PASSING_STATES = ("08", "40", "53", "57", "25P03")
_DISK_FULL = "53100"
_FULL_SECONDS = 15.0
"""A write that still waits is tried again within this time."""
_NO_IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = 0"

DATABASE_ERRORS = (DatabaseDown, DBAPIError, asyncpg.PostgresError)
SCRATCH = "pg_temp"
"""Tables in this schema belong to one connection and go with it, however its process ends."""


class Db(Protocol):
    """Runs statements, in autocommit or within the handler's transaction."""

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows: ...


class Ledger(Db, Protocol):
    """Also runs plain SQL on the driver, for the statements that every event costs."""

    async def fetch(self, sql: str, *arguments: object) -> asyncpg.Record | None: ...


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except (OSError, asyncpg.InterfaceError) as error:
        raise DatabaseDown(f"Postgres is unavailable: {type(error).__name__}") from error
    except (DBAPIError, asyncpg.PostgresError) as error:
        state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
        if state == _DISK_FULL:
            raise DiskFull from error
        if getattr(error, "connection_invalidated", False) or state.startswith(_PASSING_STATES):
            raise DatabaseDown(f"Postgres is unavailable: {state or 'connection lost'}") from error
        raise


class Session:
    """One connection, as SQLAlchemy and as the driver see it."""

    def __init__(self, connection: AsyncConnection, driver: asyncpg.Connection) -> None:
        self.connection, self.driver = connection, driver

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        with _outages():
            return await self.connection.execute(statement, parameters)

    async def fetch(self, sql: str, *arguments: object) -> asyncpg.Record | None:
        with _outages():
            return await self.driver.fetchrow(sql, *arguments)

    async def command(self, sql: str) -> None:
        with _outages():
            await self.driver.execute(sql)


class Database:
    """Tables name no schema. The search path picks it, so a rebuild can use a scratch one.

    Connections stay open here between statements, as taking one from SQLAlchemy's pool costs
    more than a short statement does.
    """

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
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(url, server_settings=server_settings, timeout=5),
            isolation_level="AUTOCOMMIT",
            poolclass=sa.NullPool,
            hide_parameters=True,
        )
        self._free = asyncio.Semaphore(1 if self.is_scratch else pool_size)
        self._idle: list[Session] = []
        self._full_until = 0.0

    @property
    def is_full(self) -> bool:
        """Whether a write has just been refused for lack of room."""
        return time.monotonic() < self._full_until

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        async with self._session() as session:
            return await session.execute(statement, parameters)

    async def fetch(self, sql: str, *arguments: object) -> asyncpg.Record | None:
        async with self._session() as session:
            return await session.fetch(sql, *arguments)

    @asynccontextmanager
    async def transaction(self, *, patient: bool = False) -> AsyncIterator[Session]:
        """A `patient` one may sit idle, as maintenance must."""
        async with self._session() as session:
            await session.command(f"BEGIN; {_NO_IDLE_LIMIT}" if patient else "BEGIN")
            try:
                yield session
            except BaseException:
                with suppress(DatabaseDown):
                    await session.command("ROLLBACK")
                raise
            await session.command("COMMIT")

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().connection.invalidate()

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[Session]:
        async with self._free:
            while self._idle and self._idle[-1].driver.is_closed():
                await self._idle.pop().connection.invalidate()
            session = self._idle.pop() if self._idle else await self._connect()
            try:
                yield session
            except (asyncio.CancelledError, DatabaseDown) as error:
                if isinstance(error, DiskFull):
                    self._full_until = time.monotonic() + _FULL_SECONDS
                # It may be in the middle of a statement or a transaction.
                session.driver.terminate()
                raise
            finally:
                self._idle.append(session)

    async def _connect(self) -> Session:
        try:
            connection = await self._engine.connect()
        except (OSError, asyncpg.PostgresError, DBAPIError) as error:
            cause = type(getattr(error, "orig", error)).__name__
            raise DatabaseDown(f"Postgres is unavailable: {cause}") from error
        driver = (await connection.get_raw_connection()).driver_connection
        return Session(connection, cast(asyncpg.Connection, driver))
