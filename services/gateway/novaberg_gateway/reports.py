"""Gathers what a pair holds from the services that keep it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from novaberg_contracts.auftraege import ListNotes, ReadStanding
from novaberg_contracts.fakten import ListFacts
from novaberg_contracts.report import (
    Ei,
    EntryLine,
    FactLine,
    Holdings,
    Milliseconds,
    NoteLine,
    NovaMood,
    Report,
    WriteLine,
)
from novaberg_contracts.timeline import ListEntries
from novaberg_gateway.domain.lines import entry_line, fact_line
from novaberg_gateway.store.addresses import Address
from novaberg_gateway.store.transcript import Outcome, Turn
from novaberg_mesh import Asker, Unavailable

LineT = TypeVar("LineT")
Page = tuple[Sequence[LineT], bool]


async def read_holdings(client: Asker, address: Address, at: datetime, zone: str) -> Holdings:
    async def facts(offset: int) -> Page[FactLine]:
        page = await client.ask(address.pair, at, ListFacts(offset=offset))
        return [fact_line(fact, address.character.capitalize()) for fact in page.facts], page.more

    async def entries(offset: int) -> Page[EntryLine]:
        page = await client.ask(address.pair, at, ListEntries(offset=offset))
        return [entry_line(entry, zone) for entry in page.entries], page.more

    async def notes(offset: int) -> Page[NoteLine]:
        page = await client.ask(address.pair, at, ListNotes(offset=offset))
        return [NoteLine(name=note.name, inhalt=note.inhalt) for note in page.notes], page.more

    async def rules(_: int) -> Page[str]:
        standing = await client.ask(address.pair, at, ReadStanding())
        return [rule.text for rule in standing.direktiven], False

    read = await asyncio.gather(_all(facts), _all(entries), _all(notes), _all(rules))
    return Holdings(facts=read[0], timeline=read[1], notizen=read[2], direktiven=read[3])


async def _all(page_at: Callable[[int], Awaitable[Page[LineT]]]) -> tuple[LineT, ...] | None:
    lines: list[LineT] = []
    more = True
    try:
        while more:
            page, more = await page_at(len(lines))
            lines += page
    except Unavailable:
        return None
    return tuple(lines)


def report_of(
    address: Address,
    turn: Turn,
    holdings: Holdings,
    writes: tuple[WriteLine, ...] | None,
    reminders: tuple[str, ...],
    first: datetime | None,
) -> Report:
    """`first` is when the first sentence was seen, if it came before the stored reply."""
    assert turn.admitted and turn.replied and turn.settled and turn.outcome, "the turn has settled"
    ms = timedelta(milliseconds=1)
    return Report(
        **dict(holdings),
        user=address.user,
        character=address.character,
        turn=turn.turn,
        at=turn.at.astimezone(ZoneInfo(turn.zone)),
        text=turn.text,
        reply=turn.reply or "",
        perception=turn.outcome.user and turn.outcome.user.perception,
        ei=_ei(turn.outcome),
        frage=turn.outcome.frage,
        recalled=turn.outcome.recalled,
        reminders=reminders,
        writes=writes,
        ms=Milliseconds(
            first=round(((first or turn.replied) - turn.admitted) / ms, 1),
            settled=round((turn.settled - turn.admitted) / ms, 1),
        ),
        failed=tuple(dict.fromkeys((*(turn.failed or ()), *holdings.unavailable))),
    )


def _ei(outcome: Outcome) -> Ei | None:
    user, nova = outcome.user, outcome.nova
    if user is None or nova is None:
        return None
    mood = NovaMood(emotion=nova.emotion, arousal=nova.arousal, konflikt=nova.konflikt)
    return Ei(verlauf=user.verlauf, vektor=user.vektor, stil=user.stil, nova=mood)
