"""Does what a dead letter left undone, in the turn and at the speaking time of its event."""

from contextlib import aclosing
from functools import partial
from typing import Any

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.mesh import DeadLetter, MadeUp, MakeUpRequest
from novaberg_mesh.errors import Unavailable, Unsafe
from novaberg_mesh.handling.context import Context
from novaberg_mesh.handling.handlers import Result
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.history.records import last_seq, records
from novaberg_mesh.storage import dead_letters
from novaberg_mesh.watching.logs import describe, log_fault


async def make_up(processor: Processor, request: MakeUpRequest) -> MadeUp:
    """The letter goes in the same commit, so the effect comes once."""
    envelope = await _event_of(processor, request.letter)
    handler = processor.service.make_ups.get(type(envelope.data)) if envelope else None
    if envelope is None or handler is None:
        return MadeUp(outcome="unsafe")

    async def decide(ctx: Context[Any, Any]) -> Result:
        events = await handler(envelope.data, ctx, request.overtaken)
        if not await ctx.write([], partial(dead_letters.take, ctx.db, envelope.id)):
            raise Unavailable("the dead letter was dealt with meanwhile")
        return events

    try:
        await processor.submit(envelope.pair, "make_up", decide, about=envelope)
    except Unsafe:
        return MadeUp(outcome="unsafe")
    except Unavailable:
        raise
    except Exception as fault:
        log_fault("a dead letter failed again", fault)
        return MadeUp(outcome="failed", error=describe(fault))
    return MadeUp(outcome="done")


async def _event_of(processor: Processor, letter: DeadLetter) -> Envelope | None:
    """From the log, so that an event which was erased there stays so."""
    client, subject = processor.client, subjects.event(letter.pair, letter.type or "none")
    async with aclosing(records(client, subject, 0, await last_seq(client))) as found:
        async for record in found:
            try:
                envelope = Envelope.decode(record.body)
            except ValueError:
                continue
            if envelope.id == letter.id:
                return envelope
    return None
