"""`novaberg up` under ten times the load that it can serve: what clients hear, and its memory.

50 users send without waiting for replies. Afterwards every accepted message must be answered.
"""

import asyncio
import itertools
import json
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack

from websockets.asyncio.client import ClientConnection

from benchmarks._talk import messages
from benchmarks._up import connection, megabytes, new_tokens, up

USERS = 50
MESSAGES_A_SECOND = 80
SECONDS = 40
PATIENCE = 900


async def listen(chat: ClientConnection, heard: Counter[str]) -> None:
    async for raw in chat:
        frame = json.loads(raw)
        heard[f"refused as {frame['code']}" if frame["type"] == "error" else frame["type"]] += 1
        heard["failed"] += bool(frame.get("failed"))


async def flood(chats: list[ClientConnection]) -> None:
    started = time.perf_counter()
    turns = zip(range(MESSAGES_A_SECOND * SECONDS), itertools.cycle(chats), messages())
    for number, chat, text in turns:
        await asyncio.sleep(started + number / MESSAGES_A_SECOND - time.perf_counter())
        await chat.send(json.dumps({"type": "message", "id": str(number), "text": text}))


async def measure(data: str, port: int, pid: int) -> None:
    heard: Counter[str] = Counter()
    sent = MESSAGES_A_SECOND * SECONDS
    async with AsyncExitStack() as stack:
        tokens = await new_tokens(data, USERS)
        chats = [await stack.enter_async_context(connection(port, token)) for token in tokens]
        memory = [megabytes(pid)]
        tasks = [asyncio.create_task(listen(chat, heard)) for chat in chats]
        tasks.append(asyncio.create_task(flood(chats)))
        started = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            while heard["settled"] + sum(n for k, n in heard.items() if "refused" in k) < sent:
                await asyncio.sleep(2)
                memory.append(await asyncio.to_thread(megabytes, pid))
        seconds = time.perf_counter() - started
    await asyncio.gather(*tasks)
    refused = ", ".join(f"{n} {kind}" for kind, n in heard.items() if "refused" in kind)
    print(f"{sent} messages in {SECONDS} s: {heard['accepted']} accepted, {refused or '0 refused'}")
    print(
        f"{heard['reply']} answered within {seconds:.0f} s, {heard['failed']} with a failed stage"
    )
    print(f"memory of all processes: {memory[0]:.0f} MB before, {max(memory):.0f} MB at most")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, up(data) as (process, port, _):
        asyncio.run(measure(data, port, process.pid))


if __name__ == "__main__":
    main()
