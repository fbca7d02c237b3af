"""A warm start, a turn's latency and the memory of everything that `novaberg up` runs."""

import asyncio
import json
import resource
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks._talk import fresh

NOVABERG = str(Path(sys.executable).with_name("novaberg"))
TURNS = 108
IDLE_CONNECTIONS = 1000


@contextmanager
def up(data: str) -> Iterator[tuple[subprocess.Popen[bytes], int, float]]:
    """The running command, its port, and the seconds until it was ready."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    started = time.perf_counter()
    command = [NOVABERG, "up", "--data", data, "--port", str(port)]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as process,
        httpx.Client(trust_env=False) as http,
    ):
        try:
            while not _is_ready(http, port):
                if process.poll() is not None:
                    raise SystemExit("novaberg up ended before it was ready")
                time.sleep(0.1)
            yield process, port, time.perf_counter() - started
        finally:
            process.send_signal(signal.SIGTERM)


def _is_ready(http: httpx.Client, port: int) -> bool:
    try:
        return http.get(f"http://127.0.0.1:{port}/health").is_success
    except httpx.TransportError:
        return False


def connection(port: int, token: str) -> connect:
    headers = {"Authorization": f"Bearer {token}"}
    return connect(f"ws://127.0.0.1:{port}/ws/chat", additional_headers=headers, proxy=None)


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


def megabytes(pid: int) -> float:
    """Proportional set size, so that memory which processes share counts once."""
    root = psutil.Process(pid)
    return float(
        sum(p.memory_full_info().pss for p in (root, *root.children(recursive=True))) / 1e6
    )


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
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as data:
        with up(data):
            tokens = [
                subprocess.check_output(
                    [NOVABERG, "user", "add", name, "--data", data], text=True
                ).strip()
                for name in "abc"
            ]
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
