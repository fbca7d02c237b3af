"""Reads every place where the user's words may stand. Each read raises `Unavailable`."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from novaberg_contracts.forgetting import (
    Clue,
    Echoes,
    FindEchoes,
    Kept,
    Sieve,
    SiftEntries,
    SiftFacts,
    SiftItems,
    SiftMessages,
    Sighting,
)
from novaberg_contracts.gateway import MESSAGES_AT_ONCE, ReadMessages, StoredMessage
from novaberg_german.forgetting.cards import pieces_of_card
from novaberg_german.forgetting.pieces import pieces_of
from novaberg_german.forgetting.requests import Period, heard
from novaberg_german.segments import tag
from novaberg_mesh import View
from novaberg_sachlage.domain.forgetting.candidates import Haul
from novaberg_sachlage.domain.forgetting.messages import Message
from novaberg_sachlage.domain.situation import Sachlage
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.sources import Ctx

_MOST_READ = 60
"""Of older messages, the sentences go that the gateway has found, without a closer look."""


@dataclass
class Stores:
    ctx: Ctx | View[Sachlage, Tuning]
    turn: int
    """That of the request. Only earlier messages are read."""
    messages: dict[int, Message] = field(default_factory=dict)
    """Those read so far."""
    _asked: set[int] = field(default_factory=set)

    async def read(self, turns: Iterable[int], *, with_next: bool = False) -> None:
        wanted = {turn + step for turn in turns for step in range(1 + with_next)}
        newest = sorted(turn for turn in wanted - self._asked if turn < self.turn)
        newest = newest[::-1][: max(0, 2 * _MOST_READ - len(self._asked))][:_MOST_READ]
        self._asked.update(newest)
        for start in range(0, len(newest), MESSAGES_AT_ONCE):
            batch = tuple(newest[start : start + MESSAGES_AT_ONCE])
            for stored in (await self.ctx.ask(ReadMessages(turns=batch))).messages:
                self.messages[stored.turn] = await asyncio.to_thread(_read, stored)

    async def sightings(
        self, clues: Sequence[Clue], period: Period | None = None
    ) -> list[Sighting]:
        found: list[Sighting] = []
        after: int | None = 0
        while after is not None and (clues or period):
            page = await self.ctx.ask(SiftMessages(clues=tuple(clues), period=period, after=after))
            found, after = [*found, *page.found], page.next
        return found

    async def things(self, sieve: Sieve) -> list[Kept]:
        entries = await self.ctx.ask(SiftEntries(sieve=sieve))
        return [*entries.things, *(await self.ctx.ask(SiftItems(sieve=sieve))).things]

    async def haul(self, clues: Sequence[Clue]) -> Haul:
        sieve, sightings = Sieve(clues=tuple(clues)), await self.sightings(clues)
        await self.read((sighting.part.turn for sighting in sightings), with_next=True)
        facts = (await self.ctx.ask(SiftFacts(sieve=sieve))).facts
        return Haul(sieve.clues, sightings, self.messages, facts, await self.things(sieve))

    async def echoes(self, query: FindEchoes) -> Echoes:
        pages = [await self.ctx.ask(query)]
        while (after := pages[-1].next) is not None:
            pages.append(await self.ctx.ask(query.model_copy(update={"after": after})))
        return Echoes(
            replies=tuple(turn for page in pages for turn in page.replies),
            recalls=tuple(turn for page in pages for turn in page.recalls),
            still_said=tuple(name for page in pages for name in page.still_said),
        )


def _read(stored: StoredMessage) -> Message:
    text = stored.text
    if stored.is_card:
        return Message(stored.turn, stored.at, text, pieces_of_card(text), is_card=True)
    return Message(stored.turn, stored.at, text, pieces_of(text, heard(tag(text), text)))
