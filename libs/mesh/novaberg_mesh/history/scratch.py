"""A private copy of one service's state and tables, projected from events."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from novaberg_contracts import Envelope
from novaberg_mesh.handling.context import Verify, View
from novaberg_mesh.handling.handlers import Handlers
from novaberg_mesh.settings import Settings
from novaberg_mesh.storage.database import SCRATCH, Database, Parameters, Rows, Session
from novaberg_mesh.storage.schema import migrate
from novaberg_mesh.storage.unit import write_verified

FIRST_ANALYSIS = 200
_SEARCH_INDEXES = sa.text("""
    SELECT CAST(CAST(indexrelid AS regclass) AS text)
    FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE relnamespace = pg_my_temp_schema() AND NOT indisunique
""")


class Scratch:
    """It has one connection, and nothing that it does is seen by anyone else."""

    def __init__(self, service: Handlers[Any, Any], database: Database) -> None:
        self.service, self.database = service, database
        self.states: dict[str, Any] = {}
        self._transaction: Session | None = None
        self._projected, self._analyse_at = 0, FIRST_ANALYSIS

    def state(self, pair: str) -> Any:
        return self.states[pair] if pair in self.states else self.service.state()

    def view(self, pair: str, at: datetime, tuning: Any) -> View[Any, Any]:
        async def state() -> Any:
            return self.state(pair)

        return View(pair, at, self, tuning, state)

    async def apply(self, envelopes: list[Envelope], projected: int = 0) -> None:
        """Fold and project one pair's events; the first `projected` are in the tables already."""
        before = self.state(envelopes[0].pair)
        if (after := self.service.fold(before, envelopes)) is not before:
            self.states[envelopes[0].pair] = after
        if (store := self.service.store) and any(map(store.projects, envelopes)):
            await store.project(envelopes[projected:], self)
            await self._analyse_now_and_then(store.metadata.tables)

    # The three members below make this the `Tables` of a handler's context.
    in_transaction = False

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        return await (self._transaction or self.database).execute(statement, parameters)

    async def write(self, envelopes: list[Envelope], verify: Verify) -> bool:
        async with self.transaction() as transaction:
            return await write_verified(transaction, self.service.store, envelopes, verify)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        try:
            async with self.database.transaction(patient=True) as self._transaction:
                yield self._transaction
        finally:
            self._transaction = None

    async def _analyse_now_and_then(self, tables: Iterable[str]) -> None:
        """Postgres keeps no statistics on temporary tables, and would keep plans for empty ones."""
        self._projected += 1
        if self._projected == self._analyse_at:
            self._analyse_at *= 4
            await self.execute(sa.text(f"ANALYZE {', '.join(tables)}"))


@asynccontextmanager
async def scratch_of(
    service: Handlers[Any, Any], settings: Settings, *, searched: bool = True
) -> AsyncIterator[Scratch]:
    """One that is not `searched` goes without the indexes and settings that serve reads."""
    store = service.store
    session = store.session if store and searched else None
    database = Database(settings.database_url, SCRATCH, session)
    try:
        if store:
            await migrate(database, store)
        if store and not searched:
            for index in (await database.execute(_SEARCH_INDEXES)).scalars():
                await database.execute(sa.text(f"DROP INDEX {index}"))
        yield Scratch(service, database)
    finally:
        await database.close()
