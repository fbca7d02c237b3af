"""The one transaction of a handler's run. It opens only when a table is written."""

from contextlib import AsyncExitStack

import sqlalchemy as sa

from novaberg_contracts import Envelope
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling.context import Verify
from novaberg_mesh.storage import ledger
from novaberg_mesh.storage.database import Database, Parameters, Rows, Session
from novaberg_mesh.storage.store import Store
from novaberg_mesh.watching.logs import log_fault


class UnitOfWork(AsyncExitStack):
    """Commits on leaving, or rolls back if an exception passes through."""

    def __init__(self, database: Database, store: Store | None, row: ledger.PairRow) -> None:
        super().__init__()
        self._database, self._store, self._row = database, store, row
        self._transaction: Session | None = None

    @property
    def in_transaction(self) -> bool:
        return self._transaction is not None

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Rows:
        return await (self._transaction or self._database).execute(statement, parameters)

    async def begin(self) -> Session:
        if self._transaction is None:
            self._transaction = await self.enter_async_context(self._database.transaction())
        return self._transaction

    async def write(self, envelopes: list[Envelope], verify: Verify) -> bool:
        if not self.in_transaction:
            await ledger.lock(await self.begin(), self._row)
        return await write_verified(await self.begin(), self._store, envelopes, verify)

    async def commit(self, change: ledger.Change, unapplied: list[Envelope]) -> None:
        if self._store and any(map(self._store.projects, unapplied)):
            await self.begin()
        # The row is claimed first, so that two replicas never write the same pair's tables.
        await ledger.commit(self._transaction or self._database, self._row, change)
        if self._store:
            await self._store.project(unapplied, self)


async def write_verified(
    transaction: Session, store: Store | None, envelopes: list[Envelope], verify: Verify
) -> bool:
    """Project under a savepoint, and go back to it unless `verify` agrees."""
    await transaction.command("SAVEPOINT write")
    try:
        if store:
            await store.project(envelopes, transaction)
        kept = await verify()
    except Unavailable:
        raise
    except Exception as error:
        log_fault("a write failed", error)
        kept = False
    if not kept:
        await transaction.command("ROLLBACK TO write")
    return kept
