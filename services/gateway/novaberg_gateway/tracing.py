"""The events of one turn, read from the log."""

from contextlib import aclosing
from datetime import timedelta

from novaberg_contracts import Envelope
from novaberg_contracts.gateway import InputAccepted, TurnSettled
from novaberg_gateway.door import Door
from novaberg_gateway.store import transcript
from novaberg_mesh.history.reading import LogReader, last_seq_before

CLOCK_SLACK = timedelta(milliseconds=250)


async def events_of_turn(door: Door, pair: str, turn: int | None = None) -> list[Envelope]:
    """By default, of the last message. Empty if there is no such turn."""
    turn = turn or await transcript.last_message_turn(door.db, pair)
    stored = await transcript.one_turn(door.db, pair, turn) if turn else None
    if stored is None:
        return []
    start = await last_seq_before(door.mesh.client, stored.accepted - CLOCK_SLACK)
    events = await _read(door, pair, stored.turn, start)
    if any(isinstance(envelope.data, InputAccepted) for envelope in events):
        return events
    # The clock of NATS is further behind ours than the slack.
    return await _read(door, pair, stored.turn, 0)


async def _read(door: Door, pair: str, turn: int, after: int) -> list[Envelope]:
    events = []
    with LogReader(door.mesh.client, pairs=[pair], after=after) as log:
        async with aclosing(log.events()) as source:
            async for envelope in source:
                if envelope.turn == turn:
                    events.append(envelope)
                # Reading one turn further catches what came late.
                elif envelope.turn > turn and isinstance(envelope.data, TurnSettled):
                    break
    return events
