"""What lasts of a pair's expired turns: numbered pages of events, and a checkpoint.

JetStream cannot edit a message, so a page is replaced by a newer one with its number. Only the
pages that the newest checkpoint counts are part of the log, so writing one commits a compaction.
"""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Value, subjects
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.history.records import (
    Record,
    decoded,
    erase_record,
    last_seq,
    next_record,
    records,
    stream_info,
)

PAGE_BYTES = 200_000
_PAGE, _CHECKPOINT, _FENCE = "page", "checkpoint", "fence"
_ABOUT = "Novaberg-About"
_TYPE = re.compile(rb'"type":"([^"]+)"')


RequireLock = Callable[[], Awaitable[object]]
"""Raises `Unavailable` if another writer may have got in, as after a restart of Postgres."""


async def _unguarded() -> None:
    pass


class Checkpoint(Value):
    """How far the archive has taken over from the stream of events."""

    pages: int = 0
    turn: int = 0
    seq: int = 0
    stored: AwareDatetime = datetime.min.replace(tzinfo=UTC)

    def covers(self, record: Record) -> bool:
        """The time counts too, as a stream that has lost its end gives those numbers out again."""
        return record.seq <= self.seq and record.stored <= self.stored


class Page(Value):
    number: int
    first_turn: int
    last_turn: int
    events: int


@dataclass
class Archive:
    client: Client
    pair: str
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    pages: dict[int, tuple[Page, int]] = field(default_factory=dict)
    """By number, each with its place in the stream."""
    require_lock: RequireLock = _unguarded
    _checkpoint_seq: int = 0
    _stored: set[int] = field(default_factory=set)
    """The places of all the pair's messages, outdated ones included."""

    @classmethod
    async def of(cls, client: Client, pair: str) -> "Archive":
        return next(iter(await archives(client, pair)), None) or cls(client, pair)

    async def events(
        self, is_wanted: Callable[[str], bool] = bool, turn: int | None = None
    ) -> AsyncIterator[Envelope]:
        """`is_wanted` is asked about each type. With `turn`, pages without it are left out."""
        for number in range(1, self.checkpoint.pages + 1):
            page = self._page(number)[0]
            if turn is None or page.first_turn <= turn <= page.last_turn:
                for envelope in await self.read(number, is_wanted):
                    yield envelope

    async def read(self, number: int, is_wanted: Callable[[str], bool] = bool) -> list[Envelope]:
        return await self._read(_page_subject(number), self._page(number)[1], is_wanted)

    async def states(self) -> list[Envelope]:
        seq = self._checkpoint_seq
        return await self._read(_CHECKPOINT, seq, bool) if seq else []

    async def write(self, number: int, envelopes: Sequence[Envelope]) -> None:
        turns = [envelope.turn for envelope in envelopes] or [0]
        page = Page(
            number=number, first_turn=min(turns), last_turn=max(turns), events=len(envelopes)
        )
        self.pages[number] = page, await self._append(_page_subject(number), page, envelopes)

    async def commit(self, checkpoint: Checkpoint, states: Sequence[Envelope]) -> None:
        self._checkpoint_seq = await self._append(_CHECKPOINT, checkpoint, states)
        self.checkpoint = checkpoint

    async def tidy(self) -> None:
        """Erase what was replaced, and what an interrupted compaction left."""
        self.pages = {n: page for n, page in self.pages.items() if n <= self.checkpoint.pages}
        current = {self._checkpoint_seq, *(seq for _, seq in self.pages.values())}
        for seq in sorted(self._stored - current):
            await self.require_lock()
            await erase_record(self.client, seq, subjects.ARCHIVE)
            self._stored.discard(seq)

    def _page(self, number: int) -> tuple[Page, int]:
        if number not in self.pages:
            raise Unavailable(f"page {number} of a pair's archive is missing; restore a backup")
        return self.pages[number]

    async def _read(self, kind: str, seq: int, is_wanted: Callable[[str], bool]) -> list[Envelope]:
        subject = subjects.archived(self.pair, kind)
        record = await next_record(self.client, subject, seq - 1, subjects.ARCHIVE)
        if record is None or record.seq != seq:
            raise Unavailable("the log was compacted while it was read; try again")
        return [
            decoded(line, f"message {seq} of the archive")
            for line in record.body.splitlines()
            if not (found := _TYPE.search(line)) or is_wanted(found[1].decode())
        ]

    async def _append(self, kind: str, about: Value, envelopes: Sequence[Envelope]) -> int:
        """It is on disk when this returns, as its original is about to be erased.

        NATS has no request to sync, but does so to a file in which it erases. A message shares
        its file with the one before it or the one after it.
        """
        append, fence = self.client.append_to_archive, subjects.archived(self.pair, _FENCE)
        body = b"\n".join(envelope.encode() for envelope in envelopes)
        before = await append(fence, b"", {})
        await self.require_lock()
        seq = await append(
            subjects.archived(self.pair, kind), body, {_ABOUT: about.model_dump_json()}
        )
        self._stored.add(seq)
        for each in (before, await append(fence, b"", {})):
            await erase_record(self.client, each, subjects.ARCHIVE)
        return seq

    def _note(self, record: Record) -> None:
        self._stored.add(record.seq)
        if f".{_PAGE}." in record.subject:
            page = Page.model_validate_json(record.headers[_ABOUT])
            self.pages[page.number] = page, record.seq
        elif record.subject.endswith(_CHECKPOINT):
            self.checkpoint = Checkpoint.model_validate_json(record.headers[_ABOUT])
            self._checkpoint_seq = record.seq


def _page_subject(number: int) -> str:
    """One for each, so that a subject's messages are erased in their order: see `cuts.erasable`."""
    return f"{_PAGE}.{number}"


async def archives(client: Client, pair: str) -> list[Archive]:
    """`pair` may be `*`. This reads only what is said about the pages, not their events."""
    found: dict[str, Archive] = {}
    until, subject = await last_seq(client, subjects.ARCHIVE), subjects.archived(pair, ">")
    async for record in records(client, subject, 0, until, stream=subjects.ARCHIVE, bodies=False):
        owner = subjects.pair_of(record.subject)
        found.setdefault(owner, Archive(client, owner))._note(record)
    return list(found.values())


async def remove(client: Client, pair: str) -> int:
    """Returns how many events went."""
    archive = await Archive.of(client, pair)
    events = sum(page.events for page, _ in archive.pages.values())
    archive.checkpoint, archive._checkpoint_seq = Checkpoint(), 0
    await archive.tidy()
    return events


async def begun(client: Client) -> datetime:
    """When this installation got an archive. What was stored before counts as stored then."""
    created = (await stream_info(client, subjects.ARCHIVE)).created
    assert created, "NATS always tells"
    return created
