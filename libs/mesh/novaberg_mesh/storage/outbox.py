"""Gets committed events into the log, in commit order for each pair."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from novaberg_contracts import Envelope
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.storage import ledger
from novaberg_mesh.storage.database import Database
from novaberg_mesh.storage.ledger import Letter, PairRow

HEADER_ROOM = 512


class Outbox:
    """Published rows are deleted in batches. One that stays is only published twice."""

    def __init__(self, database: Database, client: Client) -> None:
        self._database, self._client = database, client
        self._published: set[UUID] = set()
        self._refused: set[str] = set()
        """The pairs whose last event the log did not take."""

    def letter(self, envelope: Envelope) -> Letter:
        letter = Letter.of(envelope)
        # Once committed, an event that the log refuses would block the pair's outbox for good.
        if len(letter.body) > self._client.nats.max_payload - HEADER_ROOM:
            raise ValueError(f"{envelope.type} has {len(letter.body)} bytes, more than NATS takes")
        return letter

    async def publish(self, row: PairRow, letters: tuple[Letter, ...] = ()) -> None:
        """Publish what was committed on top of `row`, after whatever `row` still had waiting."""
        if self._published.issuperset(row.outbox):
            await self._append(row.pair, letters)
        else:
            await self.flush(row.pair)

    async def flush(self, pair: str) -> None:
        await self._append(pair, await ledger.pending(self._database, pair))
        self._refused.discard(pair)

    async def require_log(self) -> None:
        """Raise `Unavailable` while the log is out of reach, or still refuses an earlier event."""
        if not self._client.nats.is_connected:
            raise Unavailable("NATS is unreachable")
        for pair in list(self._refused):
            await self.flush(pair)

    async def flush_all(self, age: timedelta = timedelta(0)) -> None:
        """Flush every pair that has had an event waiting for at least `age`."""
        await self.tidy()
        for pair in await ledger.stranded_pairs(self._database, age):
            await self.flush(pair)

    async def tidy(self) -> None:
        if done := list(self._published):
            await ledger.published(self._database, done)
            self._published.difference_update(done)

    async def _append(self, pair: str, letters: Iterable[Letter]) -> None:
        for letter in letters:
            if letter.id not in self._published:
                try:
                    await self._client.append(letter.subject, str(letter.id), letter.body)
                except Unavailable:
                    self._refused.add(pair)
                    raise
                self._published.add(letter.id)
