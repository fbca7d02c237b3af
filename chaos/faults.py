"""The faults. Each draws its target from the seed, and ends when it has been lifted."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from uuid import uuid4

from nats.aio.msg import Msg

from chaos.cluster import Cluster
from chaos.plan import Plan
from chaos.process import Process
from novaberg_contracts import subjects
from novaberg_contracts.services import SERVICES
from novaberg_mesh import Unavailable

DOWNTIME = 0.2
"""The share of a pause's length for which something killed stays down, before it starts anew."""


@dataclass(frozen=True)
class Fault:
    name: str
    inject: Callable[[], Awaitable[object]]


def draw(plan: Plan, cluster: Cluster) -> list[Fault]:
    """Every kind comes once before any comes again."""
    chance, kinds = Random(plan.seed), list(plan.only or KINDS)
    order: list[str] = []
    while len(order) < plan.faults:
        order += chance.sample(kinds, len(kinds))
    return [KINDS[kind](cluster, chance, plan.seconds) for kind in order[: plan.faults]]


def kill_service(cluster: Cluster, chance: Random, seconds: float) -> Fault:
    service = chance.choice([name for name in SERVICES if name != "gateway"])
    return _kill(_some(cluster.replicas[service], chance), seconds)


def pause_service(cluster: Cluster, chance: Random, seconds: float) -> Fault:
    targets = _some(cluster.replicas[chance.choice(SERVICES)], chance)
    return Fault(
        f"pause {_names(targets)}", lambda: asyncio.gather(*(t.pause_for(seconds) for t in targets))
    )


def kill_gateway(cluster: Cluster, chance: Random, seconds: float) -> Fault:
    return _kill(_some(cluster.replicas["gateway"], chance), seconds)


def kill_nats(cluster: Cluster, chance: Random, seconds: float) -> Fault:
    node = chance.choice(cluster.nats.nodes)

    async def inject() -> None:
        await node.kill_for(seconds)
        # Two nodes down at once are more than a cluster of three is meant to bear.
        await cluster.log_is_whole()

    return Fault(f"kill {node.name}", inject)


def restart_postgres(cluster: Cluster, _: Random, seconds: float) -> Fault:
    return Fault("restart Postgres", lambda: cluster.postgres.crash_for(seconds * DOWNTIME))


def hang_model(cluster: Cluster, _: Random, seconds: float) -> Fault:
    return Fault("hang the model server", lambda: cluster.model.hang_for(seconds))


def repeat_events(cluster: Cluster, _: Random, seconds: float) -> Fault:
    """What an outbox does if it is flushed again after JetStream has forgotten the ids."""
    client = cluster.mesh.client

    async def inject() -> None:
        heard, repeated = asyncio.Queue[Msg | None](), set[bytes]()
        asyncio.get_running_loop().call_later(seconds / 2, heard.put_nowait, None)
        async with client.listening(subjects.ALL_EVENTS, heard.put):
            while message := await heard.get():
                if message.data not in repeated:
                    repeated.add(message.data)
                    with suppress(Unavailable):
                        await client.append(message.subject, uuid4().hex, message.data)

    return Fault("append every event twice", inject)


def kill_compaction(cluster: Cluster, _: Random, seconds: float) -> Fault:
    """It keeps no working events, and dies as soon as it has written to the archive."""
    client = cluster.mesh.client

    async def inject() -> None:
        command = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("novaberg"),
            "compact",
            env=cluster.env | {"NOVABERG_TRACE_DAYS": "0"},
            stdout=asyncio.subprocess.DEVNULL,
        )
        async with client.watching(subjects.archived("*", ">"), patience=4 * seconds) as written:
            await written()
        with suppress(ProcessLookupError):
            command.kill()
        await command.wait()

    return Fault("kill `compact`", inject)


def _some(replicas: Sequence[Process], chance: Random) -> list[Process]:
    """One replica, or every third time all of them."""
    return list(replicas) if chance.random() < 1 / 3 else [chance.choice(replicas)]


def _kill(targets: list[Process], seconds: float) -> Fault:
    return Fault(
        f"kill {_names(targets)}",
        lambda: asyncio.gather(*(target.kill_for(seconds * DOWNTIME) for target in targets)),
    )


def _names(processes: list[Process]) -> str:
    return " and ".join(process.name for process in processes)


KINDS: dict[str, Callable[[Cluster, Random, float], Fault]] = {
    "kill": kill_service,
    "pause": pause_service,
    "gateway": kill_gateway,
    "nats": kill_nats,
    "postgres": restart_postgres,
    "model": hang_model,
    "repeat": repeat_events,
    "compact": kill_compaction,
}
