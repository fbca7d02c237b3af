"""The events of one turn, read from the log."""

from contextlib import aclosing

from novaberg_contracts import Envelope
from novaberg_contracts.gateway import TurnSettled
from novaberg_gateway.door import Door
from novaberg_gateway.store import transcript
from novaberg_mesh.history.reading import LogReader


async def events_of_turn(door: Door, pair: str, turn: int | None = None) -> list[Envelope]:
    """By default, of the last message. Empty if there is no such turn."""
    turn = turn or await transcript.last_message_turn(door.db, pair)
    if turn is None:
        return []
    events = []
    with LogReader(door.mesh.client, pairs=[pair]) as log:
        async with aclosing(log.events()) as source:
            async for envelope in source:
                if envelope.turn == turn:
                    events.append(envelope)
                # Reading one turn further catches what came late.
                elif envelope.turn > turn and isinstance(envelope.data, TurnSettled):
                    break
    return events
