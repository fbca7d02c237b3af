"""A warm start, a turn's latency and the memory of everything that `novaberg up` runs."""

import asyncio
import itertools
import json
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect

NOVABERG = str(Path(sys.executable).with_name("novaberg"))
NAMES = ["Mira", "Jonas", "Leyla", "Paul", "Greta", "Emil", "Sanja", "Oskar", "Nora", "Timo"]
PLACES = ["Erfurt", "Kiel", "Ulm", "Bonn", "Trier", "Gotha", "Aalen", "Fürth", "Wesel", "Plauen"]
PATTERNS = [
    "Mein Kollege {name} wohnt in {place}.",
    "Puh, die Fahrt nach {place} war heute richtig anstrengend.",
    "Wo wohnt {name}?",
    "im juni zieht {name} nach Hamburg",
    "Ich freue mich so, dass {name} mich besucht hat!",
    "Was weißt du über {name}?",
]


def conversation() -> list[str]:
    """No message comes twice, so no cache answers for the parser or the encoder."""
    people = zip(NAMES, PLACES, strict=True)
    return [
        p.format(name=name, place=place) for (name, place), p in itertools.product(people, PATTERNS)
    ]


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


async def talk(port: int, token: str) -> tuple[list[float], list[float]]:
    """Milliseconds from sending each message to its first sentence, and to its settling."""
    times: dict[str, list[float]] = {"sentence": [], "settled": []}
    url, headers = f"ws://127.0.0.1:{port}/ws/chat", {"Authorization": f"Bearer {token}"}
    async with connect(url, additional_headers=headers, proxy=None) as chat:
        for number, text in enumerate(conversation()):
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


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        token = subprocess.check_output(
            [NOVABERG, "user", "add", "bench", "--data", data], text=True
        )
        with up(data):
            pass
        with up(data) as (process, port, seconds):
            first, settled = asyncio.run(talk(port, token.strip()))
            memory = megabytes(process.pid)
    print(f"warm start: {seconds:.1f} s")
    print(
        f"first sentence: {statistics.median(first):.0f} ms (median of {len(first)}), slowest {max(first):.0f} ms"
    )
    print(f"turn settled: {statistics.median(settled):.0f} ms (median)")
    print(f"memory of all processes: {memory:.0f} MB")


if __name__ == "__main__":
    main()
