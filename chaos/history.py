"""What became of each pair, as its user, the tables and the log tell it."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from chaos.client import Record
from novaberg_contracts.report import Holdings
from novaberg_gateway.door import Door
from novaberg_gateway.store.transcript import Turn, turns_after
from novaberg_mesh.history.reading import LogReader

ALL_TURNS = 1_000_000


@dataclass(frozen=True)
class Logged:
    """An event without its content."""

    service: str
    type: str
    turn: int
    inputs: tuple[UUID, ...] = ()
    """What the run of a handler that began with this event had consumed."""


@dataclass(frozen=True)
class History:
    record: Record
    turns: list[Turn]
    holdings: Holdings
    log: list[Logged]


async def read_histories(door: Door, records: list[Record]) -> list[History]:
    logs = defaultdict[str, list[Logged]](list)
    with LogReader(door.mesh.client) as log:
        async for event in log.events():
            inputs = event.trace.inputs if event.trace else ()
            logs[event.pair].append(Logged(event.service, event.type, event.turn, inputs))
    histories = []
    for record in records:
        pair = (await door.address(record.user, "nova")).pair
        turns = await turns_after(door.db, pair, 0, ALL_TURNS)
        holdings = await door.holdings(record.user, "nova")
        histories.append(History(record, turns, holdings, logs[pair]))
    return histories
