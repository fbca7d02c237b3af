"""Brings pairs back to the present after the machine's clock had run ahead."""

import asyncio
import contextlib
from datetime import UTC, datetime

from novaberg_gateway.domain import clock
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.domain.tuning import Tuning
from novaberg_gateway.store import leads
from novaberg_mesh import Context, PairSealed, Processor, Stamped
from novaberg_mesh.watching.logs import log

POLL_SECONDS = 3.0


class _NotNow(Exception):
    """Ends a command that has nothing to write."""


async def set_back(ctx: Context[Queue, Tuning]) -> list[Stamped]:
    """For a command, whose time is the machine's. Empty unless the pair is wrongly ahead."""
    if ctx.state.not_before_clock(ctx.at) <= ctx.at + clock.SLACK:
        return []
    lead = await leads.lead_of(ctx.db, ctx.pair, ctx.at)
    if not (decided := lead and clock.set_back(ctx.state, lead, ctx.at)):
        return []
    event, at = decided
    log.warning("the clock had run ahead, so a pair's time goes back", pair=ctx.pair)
    return [Stamped(event, ctx.turn, at)]


async def set_all_back(gateway: Processor) -> None:
    async def decide(ctx: Context[Queue, Tuning]) -> list[Stamped]:
        if events := await set_back(ctx):
            return events
        raise _NotNow

    for pair in await leads.pairs_ahead(gateway.database, datetime.now(UTC)):
        with contextlib.suppress(PairSealed, _NotNow):
            await gateway.submit(pair, "set_back", decide)


async def watch_clock(gateway: Processor) -> None:
    """A pair that says nothing must come back too, for its reminders."""
    while True:
        await set_all_back(gateway)
        await asyncio.sleep(POLL_SECONDS)
