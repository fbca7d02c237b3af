"""Cuts passages from the transcript, for turns of format 1 and those that an outage left unread."""

import asyncio
import contextlib
from collections.abc import Sequence

from novaberg_contracts import Event
from novaberg_contracts.gateway import ReadMessages, StoredMessage
from novaberg_contracts.gedaechtnis import BacklogRead, Episode
from novaberg_gedaechtnis.domain.passages import cut
from novaberg_gedaechtnis.domain.short_term import Entry, restored_entries
from novaberg_gedaechtnis.remembering import MemoryContext, noted
from novaberg_gedaechtnis.store import told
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
    turns = tuple(await told.unread_turns(ctx.db, ctx.pair, _TURNS_AT_ONCE))
    messages = (await ctx.ask(ReadMessages(turns=turns))).messages
    earlier = await told.episodes_of(ctx.db, ctx.pair, turns)

    def entries(message: StoredMessage, kept: Sequence[Episode]) -> list[Entry]:
        cuts = cut(message.text, tag(message.text), message.at, message.zone)
        return restored_entries(cuts, message, kept, ctx.new_id)

    events: list[Event] = []
    for message in messages:
        kept = [episode for episode in earlier if episode.turn == message.turn]
        events += await noted(await asyncio.to_thread(entries, message, kept))
    return [*events, BacklogRead(turns=turns)]
