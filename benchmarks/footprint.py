"""What a turn costs each service and server when every one is a process of its own.

Memory is the resident set after the conversations. Processor time is a mean over their turns.
"""

import os
from contextlib import AsyncExitStack

import psutil
import sqlalchemy as sa

from benchmarks._mesh import converse_at_once, run, whole_mesh
from benchmarks._talk import fresh
from benchmarks._up import apart
from novaberg_contracts import subjects
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door

PAIRS, TURNS = 8, 36
# Outboxes and the pairs' own rows are rewritten, and do not grow with the turns.
_TABLE_BYTES = sa.text("""
    SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables
    WHERE relname NOT IN ('mesh_outbox', 'mesh_pairs')
""")


def used(process: psutil.Process) -> float:
    """Processor seconds. A server's include those of its children."""
    children = () if process.pid == os.getpid() else process.children(recursive=True)
    return float(sum(sum(each.cpu_times()[:4]) for each in (process, *children)))


async def stored_bytes(door: Door) -> tuple[int, int]:
    stream = await door.mesh.client.jetstream.stream_info(subjects.STREAM)
    return stream.state.bytes, int((await door.db.execute(_TABLE_BYTES)).scalar_one())


async def main() -> None:
    async with whole_mesh(without=SERVICES) as door, AsyncExitStack() as stack:
        parts = {
            "NATS" if "--jetstream" in p.cmdline() else "Postgres": p
            for p in psutil.Process().children()
        }
        for name in SERVICES:
            parts[name] = await stack.enter_async_context(apart(door.mesh, name))
        parts["accepting and reporting"] = psutil.Process()
        await converse_at_once(door, [fresh(6) for _ in range(2)])
        stored, before = await stored_bytes(door), {n: used(p) for n, p in parts.items()}
        turns = len(await converse_at_once(door, [fresh(TURNS) for _ in range(PAIRS)]))
        for name, process in parts.items():
            cost = f"{(used(process) - before[name]) / turns * 1000:.1f} ms a turn"
            memory = f", {process.memory_info().rss / 1e6:.0f} MB" if name in SERVICES else ""
            print(f"{name}: {cost}{memory}")
        for name, old, new in zip(("log", "tables"), stored, await stored_bytes(door), strict=True):
            print(f"{name}: {(new - old) / turns / 1000:.0f} kB a turn")


if __name__ == "__main__":
    run(main())
