"""Turns a second with 50 pairs that each send six messages, one after the other has settled.

One process runs Python on one core at a time, so this also measures the services in two.
"""

import time

from benchmarks._mesh import converse_at_once, run, whole_mesh
from benchmarks._talk import fresh
from benchmarks._up import apart
from novaberg_gateway.door import Door

PAIRS = 50
# About half of the work. The first two share the encoder, and what it has just encoded.
SECOND_PROCESS = ("perception", "gedaechtnis", "ei_calc")


async def measure(door: Door) -> str:
    await converse_at_once(door, [fresh(6) for _ in range(8)])
    started = time.perf_counter()
    reports = await converse_at_once(door, [fresh(6) for _ in range(PAIRS)])
    rate = len(reports) / (time.perf_counter() - started)
    return f"{rate:.1f} turns a second, {sum(bool(r.failed) for r in reports)} with a failed stage"


async def main() -> None:
    async with whole_mesh() as door:
        print(f"{PAIRS} pairs, one process: {await measure(door)}")
    async with whole_mesh(without=SECOND_PROCESS) as door, apart(door.mesh, *SECOND_PROCESS):
        print(f"{PAIRS} pairs, two processes: {await measure(door)}")


if __name__ == "__main__":
    run(main())
