"""Plays a script with `--llm local`, prints each reply, and times the model's first sentences.

    python -m benchmarks.voice [SCRIPT [SECONDS]]

Every second message is sent as soon as the last turn has settled. Before the others, the user types
for as long as the server reads ahead. Memory is the highest proportional set size of all processes
after a turn.
"""

import asyncio
import json
import os
import statistics
import sys
import time
from datetime import datetime
from itertools import cycle
from pathlib import Path
from zoneinfo import ZoneInfo

from benchmarks._mesh import run, whole_mesh
from benchmarks._up import megabytes
from novaberg.local.ollama import with_model_server
from novaberg.settings import read_settings
from novaberg_contracts.responder import ReplyComposed
from novaberg_gateway.domain.checks import DEFAULT_ZONE
from novaberg_gateway.door import Door
from novaberg_gateway.tracing import events_of_turn
from novaberg_mesh import Settings
from novaberg_models.local.catalogue import SMOLLM3
from novaberg_models.local.fetching import gguf_path


async def pause(door: Door) -> float:
    assert door.mesh.model
    began = time.monotonic()
    await asyncio.sleep(0.1)
    while door.mesh.model.is_warming:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return time.monotonic() - began


async def main(lines: list[dict[str, str]], seconds: float, settings: Settings) -> None:
    talk: dict[str, list[float]] = {"after typing": [], "at once": []}
    memory, end = 0.0, time.monotonic() + seconds
    async with whole_mesh(**settings.model_dump(exclude={"nats_url", "database_url"})) as door:
        for line, sent in zip(lines, cycle(talk)):
            paused = await pause(door) if sent == "after typing" else 0
            if time.monotonic() > end:
                break
            address = await door.address(line.get("user", "me"), "nova")
            at = datetime.fromisoformat(line["at"]).replace(tzinfo=ZoneInfo(DEFAULT_ZONE))
            report = await door.talk(address, line["text"], at=at, holdings=False)
            events = await events_of_turn(door, address.pair, report.turn)
            composed = next(e.data for e in events if isinstance(e.data, ReplyComposed))
            memory = max(memory, await asyncio.to_thread(megabytes, os.getpid()))
            times = {"first": report.ms.first / 1000, "all": report.ms.settled / 1000}
            talk[sent] += [times["first"]] * (composed.aufgabe == "talk")
            seen = {"reply": report.reply, "withheld": composed.zurueckgehalten}
            figures = {name: round(s, 1) for name, s in (times | {"pause": paused}).items()}
            row = line | seen | {"task": composed.aufgabe, "sent": sent} | figures
            print(json.dumps(row, ensure_ascii=False), flush=True)
    for sent, waits in talk.items():
        median = statistics.median(waits)
        print(f"first sentence of talk, sent {sent}: {median:.1f} s (median of {len(waits)})")
    print(f"memory: {memory:.0f} MB")


if __name__ == "__main__":
    if not gguf_path(SMOLLM3).exists():
        print("Skipped: the local model is not fetched. `novaberg doctor --llm local` does that.")
        sys.exit()
    script = Path(sys.argv[1] if sys.argv[1:] else "examples/ein-monat.jsonl")
    messages = list(map(json.loads, script.read_text("utf-8").splitlines()))
    with with_model_server(read_settings("local")) as local:
        run(main(messages, float(sys.argv[2]) if sys.argv[2:] else 600, local))
