"""Cuts passages from the transcript, for turns of format 1 and those that an outage left unread."""

import asyncio
import contextlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from novaberg_contracts import Event
from novaberg_contracts.fakten import FindNames
from novaberg_contracts.forgetting import Sieve, SiftFacts
from novaberg_contracts.gateway import MESSAGES_AT_ONCE, ReadMessages, StoredMessage
from novaberg_contracts.gedaechtnis import BacklogRead, Episode, MemoriesForgotten
from novaberg_contracts.segments import is_private
from novaberg_gedaechtnis.domain.old_requests import (
    OldRequest,
    about_strangers,
    announces_a_secret,
    covered,
    left_of,
    request_in,
    still_open,
)
from novaberg_gedaechtnis.domain.passages import cut
from novaberg_gedaechtnis.domain.short_term import Entry, restored_entries
from novaberg_gedaechtnis.remembering import MemoryContext, noted
from novaberg_gedaechtnis.store import told
from novaberg_german.forgetting.nearness import near
from novaberg_german.forgetting.pieces import blanked
from novaberg_german.segments import tag
from novaberg_mesh import PairSealed, Processor, Unavailable

POLL_SECONDS = 1.0
_TURNS_AT_ONCE = 8
"""The pair's own turns wait while these are read."""


async def work_off(memory: Processor) -> None:
    while True:
        is_busy = False
        for pair in await told.pairs_with_backlog(memory.database):
            with contextlib.suppress(PairSealed, Unavailable):
                await memory.submit(pair, "read_backlog", read_backlog)
                is_busy = True
        await asyncio.sleep(0 if is_busy else POLL_SECONDS)


async def read_backlog(ctx: MemoryContext) -> list[Event]:
    """The newest first, so that a request to forget is known before what it is about."""
    turns = tuple(await told.unread_turns(ctx.db, ctx.pair, _TURNS_AT_ONCE))
    messages = await _messages({*turns, *(turn - 1 for turn in turns), *ctx.state.requests}, ctx)
    if turns and messages.keys().isdisjoint(turns):
        raise Unavailable("the transcript is still being imported or rebuilt")
    people = {m.turn: await _people_of(m, ctx) for m in messages.values() if m.forgot}
    earlier = await told.episodes_of(ctx.db, ctx.pair, turns)
    reader = _Reader(messages, people, earlier, ctx.new_id)
    await asyncio.to_thread(reader.read, turns, ctx.state.requests)
    events: list[Event] = [MemoriesForgotten(ids=tuple(reader.dropped))] if reader.dropped else []
    events += await noted(reader.entries) if reader.entries else []
    requests = tuple(old.message.turn for old in reader.requests)
    return [*events, BacklogRead(turns=turns, requests=requests)]


async def _messages(turns: Collection[int], ctx: MemoryContext) -> dict[int, StoredMessage]:
    wanted = sorted(turns)
    messages: dict[int, StoredMessage] = {}
    for start in range(0, len(wanted), MESSAGES_AT_ONCE):
        query = ReadMessages(turns=tuple(wanted[start : start + MESSAGES_AT_ONCE]), withheld=True)
        messages |= {message.turn: message for message in (await ctx.ask(query)).messages}
    return messages


async def _people_of(edit: StoredMessage, ctx: MemoryContext) -> OldRequest:
    """Their names are gone from the facts, but not from the messages that introduced them."""
    entities = (await ctx.ask(SiftFacts(sieve=Sieve(ids=edit.forgot)))).entities
    first = await _messages({entity.turn for entity in entities if entity.id in edit.forgot}, ctx)
    text = "\n".join(message.text for message in first.values())
    known = [each.name for each in (await ctx.ask(FindNames(text=text))).names]
    return about_strangers(edit, text, await asyncio.to_thread(tag, text), known)


@dataclass
class _Reader:
    messages: Mapping[int, StoredMessage]
    edits: Mapping[int, OldRequest]
    earlier: Sequence[Episode]
    new_id: Callable[[], UUID]
    requests: list[OldRequest] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    dropped: list[UUID] = field(default_factory=list)
    """What format 1 had kept of words that were to be forgotten."""

    def read(self, turns: Sequence[int], requests: Sequence[int]) -> None:
        for message in filter(None, map(self.messages.get, requests)):
            self._hear(message)
        for message in filter(None, map(self.messages.get, turns)):
            self._hear(message)
            if message.text and not message.withheld:
                self._cut(message)
            self.requests = still_open(self.requests, message, tag(message.text))

    def _hear(self, message: StoredMessage) -> None:
        if request := self.edits.get(message.turn) or request_in(message, tag(message.text)):
            self.requests.append(request)

    def _cut(self, message: StoredMessage) -> None:
        text, segments = message.text, tag(message.text)
        before = self.messages.get(message.turn - 1)
        is_secret = before is not None and announces_a_secret(before.text, tag(before.text))
        is_secret = is_secret or is_private(segments)
        spans = () if is_secret else covered(message, segments, self.requests, near)
        kept = [episode for episode in self.earlier if episode.turn == message.turn]
        if spans is not None:
            self.dropped += [episode.id for episode in kept]
            text, kept = blanked(text, spans) if spans else "", []
            segments = tuple(left_of(segments, text))
        cuts = cut(text, segments, message.at, message.zone)
        self.entries += restored_entries(cuts, message, kept, self.new_id)
