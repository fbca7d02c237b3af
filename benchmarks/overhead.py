"""What the mesh costs: a turn's worth of events, against bare nats-py and asyncpg.

Both sides pass 2 kB events down one chain. For each they record the input's id, check and raise the
pair's version, store its state and an outbox row in one commit, publish, and acknowledge.
"""

import asyncio
import json
import statistics
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

import asyncpg
from nats.aio.msg import Msg

from benchmarks._mesh import run
from novaberg.local.throwaway import throwaway_servers
from novaberg_contracts import Envelope, Event, Value, subjects
from novaberg_mesh import Client, Context, Service, Settings, run_services

HOPS = 16
TURNS = 60
PAYLOAD = "x" * 2000
arrived: asyncio.Queue[None] = asyncio.Queue()


class Hop(Event, type="relay.hop"):
    left: int
    payload: str = PAYLOAD


class Seen(Value):
    left: int = 0


relay = Service(
    "relay", state=Seen, evolve=lambda _, envelope: Seen(left=getattr(envelope.data, "left", 0))
)


@relay.on(Hop)
async def pass_on(hop: Hop, _: Context[Seen]) -> list[Event]:
    if hop.left:
        return [Hop(left=hop.left - 1)]
    arrived.put_nowait(None)
    return []


_TABLES = """
    CREATE TABLE pairs (version int PRIMARY KEY, state text); INSERT INTO pairs VALUES (0, '');
    CREATE TABLE inbox (id uuid PRIMARY KEY); CREATE TABLE outbox (id uuid, body text)
"""
_COMMIT = """
    WITH claimed AS (UPDATE pairs SET version = $1 + 1, state = $2 WHERE version = $1),
         received AS (INSERT INTO inbox VALUES ($3))
    INSERT INTO outbox VALUES ($4, $5)
"""


async def bare_relay(client: Client, pool: asyncpg.Pool) -> Callable[[int], Awaitable[Any]]:
    version = 0

    async def consume(message: Msg) -> None:
        nonlocal version
        event, new_id = json.loads(message.data), uuid4()
        body = json.dumps({**event, "id": str(new_id), "left": event["left"] - 1})
        await pool.execute(
            _COMMIT, version, json.dumps({"left": event["left"]}), UUID(event["id"]), new_id, body
        )
        version += 1
        if event["left"]:
            await client.jetstream.publish(
                "bare", body.encode(), headers={"Nats-Msg-Id": str(new_id)}
            )
        else:
            arrived.put_nowait(None)
            await pool.execute("DELETE FROM outbox")
        await message.ack()

    await pool.execute(_TABLES)
    await client.jetstream.add_stream(name="bare", subjects=["bare"])
    await client.jetstream.subscribe("bare", queue="bare", cb=consume, manual_ack=True)
    first = {"left": HOPS, "payload": PAYLOAD}
    return lambda _: client.jetstream.publish(
        "bare", json.dumps({**first, "id": str(uuid4())}).encode()
    )


def mesh_relay(client: Client) -> Callable[[int], Awaitable[Any]]:
    pair, now = uuid4().hex, datetime.now(UTC)

    def start(turn: int) -> Awaitable[object]:
        envelope = Envelope(
            id=uuid4(),
            type=Hop.event_type,
            version=1,
            service="relay",
            pair=pair,
            turn=turn,
            at=now,
            recorded=now,
            data=Hop(left=HOPS),
        )
        return client.append(
            subjects.event(pair, envelope.type), str(envelope.id), envelope.encode()
        )

    return start


async def _no_reset(_: object) -> None:
    """asyncpg would reset each connection on release, which the mesh does not do either."""


async def main() -> None:
    with throwaway_servers() as servers:
        settings = Settings(nats_url=servers.nats_url, database_url=servers.database_url)
        async with (
            run_services([relay], settings) as mesh,
            asyncpg.create_pool(servers.database_url, min_size=1, reset=_no_reset) as pool,
        ):
            sides = {"mesh": mesh_relay(mesh.client), "bare": await bare_relay(mesh.client, pool)}
            took: dict[str, list[float]] = {name: [] for name in sides}
            for turn in range(1, TURNS + 1):
                for name, start in sides.items():
                    started = time.perf_counter()
                    await start(turn)
                    await arrived.get()
                    took[name].append((time.perf_counter() - started) * 1000)
                    await asyncio.sleep(0.01)
    ours, bare = (statistics.median(each) for each in took.values())
    print(f"{HOPS} events: mesh {ours:.0f} ms, bare {bare:.0f} ms, {ours / bare:.2f} times as long")


if __name__ == "__main__":
    run(main())
