"""What became of each pair, as its user, the tables and the log tell it."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from nats.aio.msg import Msg

from chaos.client import Record
from novaberg_contracts import Envelope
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
    words: str = ""
    """All that the log still holds of the pair."""


class Overheard:
    """The runs of handlers as they are published, since compaction takes their traces away."""

    def __init__(self) -> None:
        self.runs = defaultdict[str, dict[UUID, Logged]](dict)

    async def hear(self, message: Msg) -> None:
        if (event := Envelope.decode(message.data)).trace:
            self.runs[event.pair][event.id] = _logged(event)


async def read_histories(door: Door, records: list[Record], overheard: Overheard) -> list[History]:
    histories = []
    for record in records:
        pair = (await door.address(record.user, "nova")).pair
        with LogReader(door.mesh.client, pairs=[pair]) as reader:
            events = [event async for event in reader.events()]
        log = {event.id: _logged(event) for event in events} | overheard.runs[pair]
        words = " ".join(event.plain().decode() for event in events)
        turns = await turns_after(door.db, pair, 0, ALL_TURNS)
        holdings = await door.holdings(record.user, "nova")
        histories.append(History(record, turns, holdings, list(log.values()), words))
    return histories


def _logged(event: Envelope) -> Logged:
    return Logged(event.service, event.type, event.turn, event.trace.inputs if event.trace else ())
