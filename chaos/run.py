"""One run: start the cluster, talk while the faults hit, wait for calm, and check."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from chaos import checker
from chaos.client import Client, Record
from chaos.cluster import Cluster, running_cluster
from chaos.compaction import keep_compacting
from chaos.faults import draw
from chaos.history import History, Overheard, read_histories
from chaos.plan import Plan
from chaos.workload import Pace, lines
from novaberg_contracts import subjects
from novaberg_contracts.mesh import Late
from novaberg_gateway.domain.closing import NO_REPLY
from novaberg_gateway.door import Door
from novaberg_mesh.watching.health import consumer_lag

COMMAND_SECONDS = 480.0

_BUSY = sa.text("""
    SELECT EXISTS (SELECT FROM turns WHERE settled IS NULL)
        OR EXISTS (SELECT FROM pairs WHERE wake_at < now() + interval '70 seconds')
""")
_REPLIES = sa.text("SELECT count(*) FROM turns WHERE reply <> ''")


@dataclass(frozen=True)
class Outcome:
    figures: dict[str, int]
    violations: list[str]


async def run(plan: Plan, data: Path, logs: Path) -> Outcome:
    await asyncio.to_thread(logs.mkdir, parents=True, exist_ok=True)
    async with running_cluster(plan, data, logs) as cluster:
        door, started = Door(cluster.mesh), time.monotonic()
        clients = [await _client(door, plan, cluster, number) for number in range(plan.pairs)]
        records = [client.record for client in clients]
        overheard = Overheard()
        hearing = cluster.mesh.client.listening(subjects.ALL_EVENTS, overheard.hear)
        async with hearing, asyncio.TaskGroup() as group:
            beside = [group.create_task(client.listen()) for client in clients]
            beside += [group.create_task(keep_compacting(door))] if plan.compacting else []
            await _while_replies_come(
                _converse(plan, cluster, door, clients), records, plan.patience
            )
            for task in beside:
                # On Python 3.11, a NATS request swallows a cancellation that comes with its answer.
                while task.cancel():
                    await asyncio.wait([task], timeout=1)
        seconds = round(time.monotonic() - started)
        violations = await _command_check(cluster, "compact")
        histories = await read_histories(door, records, overheard)
        violations += [found for history in histories for found in checker.violations(history)]
        violations += await _command_check(cluster, "rebuild", "--check")
        violations += await _replication_check(cluster)
        return Outcome({"seconds": seconds, **_figures(cluster, histories)}, violations)


async def _client(door: Door, plan: Plan, cluster: Cluster, number: int) -> Client:
    record = Record(f"user{number}", lines(len(range(number, plan.turns, plan.pairs))))
    ports, first = cluster.gateway_ports, number % plan.replicas
    return Client(record, await door.accounts.add_token(record.user), ports[first:] + ports[:first])


async def _converse(plan: Plan, cluster: Cluster, door: Door, clients: list[Client]) -> None:
    pace, portion = Pace(), plan.turns / (plan.faults + 1)
    async with asyncio.TaskGroup() as group:
        for client in clients:
            group.create_task(client.talk(pace))
        for number, fault in enumerate(draw(plan, cluster), start=1):
            await pace.release(round((number + 0.5) * portion))
            await pace.reached(round((number - 0.5) * portion))
            print(f"{time.strftime('%X')} message {pace.taken}: {fault.name}", flush=True)
            await fault.inject()
        await pace.release(plan.turns)
    await cluster.ready()
    while not await _is_calm(door, clients):  # noqa: ASYNC110
        await asyncio.sleep(1)


async def _is_calm(door: Door, clients: list[Client]) -> bool:
    """No turn is open, no reminder is owed, no event waits, and the clients have heard it all."""
    if (await door.db.execute(_BUSY)).scalar():
        return False
    heard = sum(len(client.record.replies) for client in clients)
    lag = await consumer_lag(door.mesh.client)
    stored = (await door.db.execute(_REPLIES)).scalar_one()
    return bool(lag) and not any(lag.values()) and heard >= stored


async def _while_replies_come(
    work: Awaitable[None], records: list[Record], patience: float
) -> None:
    task, heard = asyncio.ensure_future(work), -1
    while not task.done() and heard < (heard := sum(len(r.replies) for r in records)):
        await asyncio.wait([task], timeout=patience)
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


async def _command_check(cluster: Cluster, *arguments: str) -> list[str]:
    name = " ".join(arguments)
    command = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("novaberg"),
        *arguments,
        env=cluster.env,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(command.communicate(), COMMAND_SECONDS)
    except TimeoutError:
        command.kill()
        return [f"{name}: it did not end"]
    return [f"{name}: {output.decode().strip()}"] if command.returncode else []


async def _replication_check(cluster: Cluster) -> list[str]:
    """Every service's place in the log is kept on every node, and none is behind."""
    found = []
    for consumer in await cluster.mesh.client.jetstream.consumers_info(subjects.STREAM):
        if subjects.service_of(consumer.name):
            copies = 1 + len(consumer.cluster.replicas or ()) if consumer.cluster else 1
            if copies != len(cluster.nats.nodes):
                found.append(f"consumers: {consumer.name} has {copies} copies")
            if waiting := (consumer.num_pending or 0) + (consumer.num_ack_pending or 0):
                found.append(f"consumers: {consumer.name} has {waiting} events waiting")
    return found


def _figures(cluster: Cluster, histories: list[History]) -> dict[str, int]:
    turns = [turn for history in histories for turn in history.turns]
    messages = [turn for turn in turns if turn.message_id]
    missing = sum(map(checker.missing_effects, histories), Counter[str]())
    return {
        "messages accepted": len(messages),
        **sum((history.record.troubles for history in histories), Counter[str]()),
        "reminders": sum(bool(turn.reply) for turn in turns if not turn.message_id),
        "events": sum(len(history.log) for history in histories),
        "late inputs": sum(e.type == Late.event_type for h in histories for e in h.log),
        "messages whose turn named a failure": sum(bool(turn.failed) for turn in messages),
        "fixed replies at the deadline": sum(turn.reply == NO_REPLY for turn in messages),
        **{f"{kind}s not stored": missing[kind] for kind in ("fact", "note", "reminder")},
        "model calls that hung": cluster.model.hung_calls,
        "processes that ended by themselves": sum(each.crashes for each in cluster.processes),
    }
