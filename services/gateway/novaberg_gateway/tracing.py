"""The events of one turn, read from the log."""

from contextlib import aclosing
from datetime import timedelta
from uuid import UUID

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.gateway import InputAccepted, TurnSettled
from novaberg_gateway.door import Door
from novaberg_gateway.store import transcript
from novaberg_mesh import Client
from novaberg_mesh.history.archive import Archive, Checkpoint
from novaberg_mesh.history.records import decoded, last_seq, last_seq_before, records

CLOCK_SLACK = timedelta(milliseconds=250)


async def events_of_turn(door: Door, pair: str, turn: int | None = None) -> list[Envelope]:
    """By default, of the last message. Empty if there is no such turn."""
    turn = turn or await transcript.last_message_turn(door.db, pair)
    stored = await transcript.one_turn(door.db, pair, turn) if turn else None
    if stored is None:
        return []
    client = door.mesh.client
    start = await last_seq_before(client, stored.accepted - CLOCK_SLACK)
    events = await _recent(client, pair, stored.turn, start, Checkpoint())
    if any(isinstance(envelope.data, InputAccepted) for envelope in events):
        return events
    # The turn has expired, or the clock of NATS is further behind ours than the slack.
    archive = await Archive.of(client, pair)
    events = [each async for each in archive.events(turn=stored.turn) if each.turn == stored.turn]
    return events + await _recent(client, pair, stored.turn, 0, archive.checkpoint)


async def _recent(
    client: Client, pair: str, turn: int, after: int, checkpoint: Checkpoint
) -> list[Envelope]:
    events: dict[UUID, Envelope] = {}
    source = records(client, subjects.event(pair, ">"), after, await last_seq(client))
    async with aclosing(source):
        async for record in source:
            envelope = decoded(record.body, f"event {record.seq} of the log")
            if envelope.turn == turn and not checkpoint.covers(record):
                events.setdefault(envelope.id, envelope)
            # Reading one turn further catches what came late.
            elif envelope.turn > turn and isinstance(envelope.data, TurnSettled):
                break
    return list(events.values())
