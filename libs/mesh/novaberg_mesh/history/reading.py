"""Reads the log in order: a pair's archive, and then its events that have not expired."""

import sqlite3
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from typing import Self
from uuid import UUID

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.mesh import Erased
from novaberg_mesh.client import Client
from novaberg_mesh.history.archive import Archive, Checkpoint, archives
from novaberg_mesh.history.records import decoded, last_seq, merged, records

Progress = Callable[[float], object]
"""Is told the share of the work that is done, from 0 to 1."""


class SeenIds:
    """A set of event ids that spills to a temporary file."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE seen (id BLOB PRIMARY KEY) WITHOUT ROWID")

    def add(self, event_id: UUID) -> bool:
        """Whether the id is new."""
        return bool(
            self._db.execute("INSERT OR IGNORE INTO seen VALUES (?)", [event_id.bytes]).rowcount
        )

    def __contains__(self, event_id: UUID) -> bool:
        return bool(
            self._db.execute("SELECT 1 FROM seen WHERE id = ?", [event_id.bytes]).fetchone()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()


async def erased_pairs(client: Client) -> set[str]:
    tombstones = records(client, subjects.event("*", Erased.event_type), 0, await last_seq(client))
    return {subjects.pair_of(record.subject) async for record in tombstones}


class LogReader:
    """Events of some types and pairs, each once, and none of an erased pair.

    A type may end in `>`. Each call of `events` goes on from where the last one ended. The caller
    keeps compaction away meanwhile.
    """

    def __init__(
        self, client: Client, types: Iterable[str] = (">",), pairs: Iterable[str] | None = None
    ) -> None:
        self._client, self._types = client, list(types)
        self._pairs = ["*"] if pairs is None else list(pairs)
        self._after = 0
        self._checkpoints: dict[str, Checkpoint] | None = None
        self._seen = SeenIds()
        self.erased: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._seen.__exit__()

    async def events(self, progress: Progress | None = None) -> AsyncGenerator[Envelope, None]:
        self.erased = await erased_pairs(self._client)
        for source in (self._archived(), self._recent(progress)):
            async with aclosing(source):
                async for envelope in source:
                    if self._seen.add(envelope.id):
                        yield envelope

    async def _archived(self) -> AsyncGenerator[Envelope, None]:
        if self._checkpoints is not None:
            return
        self._checkpoints = {}
        found: list[Archive] = []
        for pair in self._pairs:
            found += await archives(self._client, pair)
        for archive in (each for each in found if each.pair not in self.erased):
            self._checkpoints[archive.pair] = archive.checkpoint
            async for envelope in archive.events(self._is_wanted):
                yield envelope
            for state in await archive.states():
                if self._is_wanted(state.type):
                    yield state

    async def _recent(self, progress: Progress | None) -> AsyncGenerator[Envelope, None]:
        after, self._after = self._after, await last_seq(self._client)
        filters = [subjects.event(pair, kind) for kind in self._types for pair in self._pairs]
        async with aclosing(merged(self._client, filters, after, self._after)) as source:
            async for record in source:
                if progress:
                    progress(record.seq / self._after)
                pair = subjects.pair_of(record.subject)
                checkpoint = (self._checkpoints or {}).get(pair)
                if pair not in self.erased and not (checkpoint and checkpoint.covers(record)):
                    yield decoded(record.body, f"event {record.seq} of the log")

    def _is_wanted(self, event_type: str) -> bool:
        return any(
            event_type.startswith(kind[:-1]) if kind.endswith(">") else event_type == kind
            for kind in self._types
        )
