"""A warm start, a turn's latency and the memory of everything that `novaberg up` runs."""

import asyncio
import json
import statistics
import tempfile
import time
from contextlib import AsyncExitStack

from benchmarks._talk import fresh
from benchmarks._up import connection, megabytes, new_tokens, up

TURNS = 108
IDLE_CONNECTIONS = 1000


async def talk(port: int, token: str, turns: int) -> tuple[list[float], list[float]]:
    """Milliseconds from sending each message to its first sentence, and to its settling."""
    times: dict[str, list[float]] = {"sentence": [], "settled": []}
    async with connection(port, token) as chat:
        for number, text in enumerate(fresh(turns)):
            started = time.perf_counter()
            await chat.send(json.dumps({"type": "message", "id": str(number), "text": text}))
            for kind, wanted in (("sentence", {"sentence", "reply"}), ("settled", {"settled"})):
                while json.loads(await chat.recv())["type"] not in wanted:
                    pass
                times[kind].append((time.perf_counter() - started) * 1000)
    return times["sentence"], times["settled"]


async def beside_idle_connections(port: int, idle: str, token: str, turns: int) -> list[float]:
    async with AsyncExitStack() as stack:
        held = [
            await stack.enter_async_context(connection(port, idle)) for _ in range(IDLE_CONNECTIONS)
        ]
        _, settled = await talk(port, token, turns)
        for chat in held:
            await (await chat.ping())
    return settled


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        with up(data):
            tokens = asyncio.run(new_tokens(data, 3))
        with up(data) as (process, port, seconds):
            first, settled = asyncio.run(talk(port, tokens[0], TURNS))
            memory = megabytes(process.pid)
            crowded = asyncio.run(beside_idle_connections(port, tokens[1], tokens[2], TURNS // 2))
    slowdown = statistics.median(crowded) / statistics.median(settled[: len(crowded)])
    p99 = statistics.quantiles(first, n=100, method="inclusive")[98]
    print(f"warm start: {seconds:.1f} s")
    print(f"first sentence: {statistics.median(first):.0f} ms (median), {p99:.0f} ms (99 %)")
    print(f"turn settled: {statistics.median(settled):.0f} ms (median)")
    print(f"memory of all processes: {memory:.0f} MB")
    print(f"beside {IDLE_CONNECTIONS} idle connections, a turn takes {slowdown:.2f} times as long")


if __name__ == "__main__":
    main()
