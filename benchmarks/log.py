"""The speed and the memory of a rebuild and a replay, on a log and on one ten times as long.

The log is one real conversation, appended again under other pair tokens.
"""

import asyncio
import resource
import time
from uuid import uuid4, uuid5

from benchmarks._mesh import converse, run, whole_mesh
from benchmarks._talk import fresh
from novaberg.history.upkeep import rebuild_all
from novaberg_contracts import Envelope, subjects
from novaberg_contracts.gateway import PairOpened
from novaberg_ei_calc.service import service as ei_calc
from novaberg_gateway.door import Door
from novaberg_mesh.history.reading import LogReader
from novaberg_mesh.history.replay import Experiment, replay

TURNS = 30
COPIES = (1, 18)


async def append_copy(door: Door, events: list[Envelope]) -> None:
    pair = uuid4()
    for event in events:
        update = {"pair": pair.hex, "id": uuid5(pair, str(event.id))}
        if event.trace:
            inputs = tuple(uuid5(pair, str(each)) for each in event.trace.inputs)
            update["trace"] = event.trace.model_copy(update={"inputs": inputs})
        if isinstance(event.data, PairOpened):
            update["data"] = event.data.model_copy(update={"user": pair.hex})
        body = event.model_copy(update=update).encode()
        await door.mesh.client.append_history(subjects.event(pair.hex, event.type), body)


async def main() -> None:
    async with whole_mesh() as door:
        await converse(door, fresh(TURNS))
        with LogReader(door.mesh.client) as log:
            events = [event async for event in log.events()]
        size = sum(len(event.encode()) for event in events) / TURNS / 1000
        print(f"a turn leaves {len(events) / TURNS:.0f} events and {size:.0f} kB in the log")
        for copies in COPIES:
            await asyncio.gather(*(append_copy(door, events) for _ in range(copies)))
            started = time.perf_counter()
            count = sum(result.events for result in await rebuild_all(door, check=False, drop=True))
            rebuilt = time.perf_counter()
            turns = (await replay(door.mesh, ei_calc, Experiment(ei_calc.tuned()))).turns
            rates = count / (rebuilt - started), turns / (time.perf_counter() - rebuilt)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(f"{count} events: rebuild {rates[0]:.0f} events a second")
            print(f"{turns} turns: replay of ei_calc {rates[1]:.0f} turns a second")
            print(f"peak memory of the process so far: {peak:.0f} MB")


if __name__ == "__main__":
    run(main())
