"""Gets committed events into the log, in commit order for each pair, and again if it loses them."""

import asyncio
import heapq
from collections.abc import Iterable
from contextlib import AsyncExitStack
from datetime import timedelta
from uuid import UUID

from novaberg_contracts import Envelope
from novaberg_mesh.client import Client, Place
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.storage import copies, ledger
from novaberg_mesh.storage.consumers import rewind_consumers
from novaberg_mesh.storage.database import Database
from novaberg_mesh.storage.ledger import Letter, PairRow
from novaberg_mesh.watching.logs import log

HEADER_ROOM = 512


class Outbox:
    """Published rows are marked in batches. One that is not is only published twice.

    NATS can lose events only by stopping. So on each new connection, nothing is published and no
    copy expires until the log has got back what it lacks.
    """

    def __init__(self, database: Database, client: Client) -> None:
        self._database, self._client = database, client
        self._published: dict[UUID, Place] = {}
        self._refused: set[str] = set()
        """The pairs whose last event the log did not take."""
        self._restored_on: int | None = None
        self._restoring = asyncio.Lock()

    def letter(self, envelope: Envelope) -> Letter:
        letter = Letter.of(envelope)
        # Once committed, an event that the log refuses would block the pair's outbox for good.
        if len(letter.body) > self._client.nats.max_payload - HEADER_ROOM:
            raise ValueError(f"{envelope.type} has {len(letter.body)} bytes, more than NATS takes")
        return letter

    async def publish(self, row: PairRow, letters: tuple[Letter, ...] = ()) -> None:
        """Publish what was committed on top of `row`, after whatever `row` still had waiting."""
        if self._is_restored and all(each in self._published for each in row.outbox):
            await self._append(row.pair, letters)
        else:
            await self.flush(row.pair)

    async def flush(self, pair: str) -> None:
        await Outbox.restore(self)
        await self._append(pair, await ledger.pending(self._database, pair))
        self._refused.discard(pair)

    async def require_log(self) -> None:
        """Raise `Unavailable` while the log is out of reach, or still refuses an earlier event."""
        if self._client.obstacle:
            raise Unavailable(self._client.obstacle)
        await Outbox.restore(self)
        for pair in list(self._refused):
            await self.flush(pair)

    async def flush_all(self, age: timedelta = timedelta(0)) -> None:
        """Flush every pair that has had an event waiting for at least `age`."""
        await Outbox.restore(self)
        await self.tidy()
        for pair in await ledger.stranded_pairs(self._database, age):
            await self.flush(pair)

    async def tidy(self) -> None:
        if self._is_restored and (done := dict(self._published)):
            await copies.keep(self._database, done)
            for each in done:
                self._published.pop(each, None)

    async def expire_copies(self) -> None:
        # A connection to a machine that has lost its power looks sound for minutes.
        await self._client.round_trip()
        if self._is_restored:
            await copies.expire(self._database)

    @staticmethod
    async def restore(*outboxes: "Outbox") -> None:
        """Publish what the log has lost or never had. Given together, causes precede effects."""
        async with AsyncExitStack() as locks:
            for outbox in sorted(outboxes, key=lambda each: each._database.schema):
                await locks.enter_async_context(outbox._restoring)
            if not (behind := [outbox for outbox in outboxes if not outbox._is_restored]):
                return
            client = behind[0]._client
            if (connection := client.connection) is None:
                raise Unavailable("NATS is unreachable")
            await rewind_consumers(client)
            queues = [[(each, outbox) for each in await outbox._reopen()] for outbox in behind]
            for waiting, outbox in heapq.merge(*queues, key=lambda item: item[0].queued):
                await outbox._append(waiting.pair, [waiting.letter])
            for outbox in behind:
                outbox._restored_on = connection

    @property
    def _is_restored(self) -> bool:
        return self._restored_on is not None and self._restored_on == self._client.connection

    async def _reopen(self) -> list[ledger.Waiting]:
        """Queue the lost events anew, and return all that wait."""
        self._published.clear()
        lost, whole = [], set()
        for copy in await copies.newest_first(self._database):
            # Only a stream's end can be lost. What is missing before that was deleted on purpose.
            if copy.place.stream in whole or await self._client.holds(copy.place, str(copy.id)):
                whole.add(copy.place.stream)
            else:
                lost.append(copy.id)
        if lost:
            service = self._database.schema
            log.warning("the log lost events, and gets them back", service=service, count=len(lost))
            await copies.requeue(self._database, lost)
        return await ledger.waiting(self._database)

    async def _append(self, pair: str, letters: Iterable[Letter]) -> None:
        for letter in letters:
            if letter.id not in self._published:
                try:
                    place = await self._client.append(letter.subject, str(letter.id), letter.body)
                except Unavailable:
                    self._refused.add(pair)
                    raise
                self._published[letter.id] = place
