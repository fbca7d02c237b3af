"""Every process of a run, all on loopback."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from nats.errors import Error as NatsError

from chaos.model import Model
from chaos.plan import Plan
from chaos.process import Process
from chaos.replica import NO_INBOX
from chaos.servers import NODES, NatsCluster, Postgres
from novaberg.local.process import HOST
from novaberg_contracts import subjects
from novaberg_contracts.services import SERVICES
from novaberg_mesh import Mesh, Settings, run_services
from novaberg_mesh.hosting.asgi import serving_app

MODEL_TIMEOUT = 2
START_SECONDS = 300


@dataclass(frozen=True)
class Cluster:
    nats: NatsCluster
    postgres: Postgres
    model: Model
    replicas: dict[str, list[Process]]
    """By service."""
    gateway_ports: list[int]
    env: dict[str, str]
    mesh: Mesh
    """The run's own connection, which runs no service."""

    @property
    def processes(self) -> set[Process]:
        return {*self.nats.nodes, *(each for group in self.replicas.values() for each in group)}

    async def ready(self) -> None:
        async with asyncio.timeout(START_SECONDS):
            for service, replicas in self.replicas.items():
                while await self._ready_replicas(service) < len(replicas):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)

    async def log_is_whole(self) -> None:
        """Wait until every node has the log. A node's own health check fails on idle consumers."""
        async with asyncio.timeout(START_SECONDS):
            while True:
                await asyncio.sleep(1)
                with suppress(NatsError):
                    info = (await self.mesh.client.jetstream.stream_info(subjects.STREAM)).cluster
                    if (
                        info
                        and sum(bool(peer.current) for peer in info.replicas or ()) == NODES - 1
                    ):
                        return

    async def _ready_replicas(self, service: str) -> int:
        found = await self.mesh.client.replicas(service, patience=0.1)
        return sum(not replica.problems for replica in found)


@asynccontextmanager
async def running_cluster(plan: Plan, data: Path, logs: Path) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as stack:
        model, listener = Model(), stack.enter_context(socket.create_server((HOST, 0)))
        model_url = f"http://{HOST}:{listener.getsockname()[1]}"
        await stack.enter_async_context(serving_app(model, listener))
        database_port, *ports = free_ports(1 + plan.replicas + 3 * NODES)
        gateway_ports, nats_ports = ports[: plan.replicas], ports[plan.replicas :]
        nats = NatsCluster(data, logs, nats_ports)
        for node in nats.nodes:
            stack.callback(node.stop)
        postgres = stack.enter_context(Postgres(data, database_port))
        await asyncio.wait_for(nats.formed(), START_SECONDS)
        settings = Settings(
            nats_url=nats.url, database_url=postgres.url, stream_replicas=NODES, trace_days=0
        )
        mesh = await stack.enter_async_context(run_services([], settings))

        env = _environment(settings, model_url)
        replicas: dict[str, list[Process]] = {service: [] for service in SERVICES}
        for number, port in enumerate(gateway_ports):
            for group in _groups(plan):
                name = f"{group[0] if len(group) == 1 else 'services'}-{number}"
                own = {"NOVABERG_PORT": str(port)} if "gateway" in group else {}
                process = Process(name, _command(group, plan), env | own, logs)
                stack.callback(process.stop)
                for service in group:
                    replicas[service].append(process)
        cluster = Cluster(nats, postgres, model, replicas, gateway_ports, env, mesh)
        stack.callback(asyncio.create_task(_supervise(cluster)).cancel)
        await cluster.ready()
        yield cluster


def _groups(plan: Plan) -> list[list[str]]:
    if plan.compact:
        return [["gateway"], [service for service in SERVICES if service != "gateway"]]
    return [[service] for service in SERVICES]


def _command(services: list[str], plan: Plan) -> list[str | Path]:
    if plan.inbox and len(services) == 1:
        return [Path(sys.executable).with_name("novaberg"), "run", *services]
    return [sys.executable, "-m", "chaos.replica", *([] if plan.inbox else [NO_INBOX]), *services]


def _environment(settings: Settings, model_url: str) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NOVABERG_") or name == "NOVABERG_CACHE"
    }
    return inherited | {
        "NOVABERG_NATS_URL": settings.nats_url,
        "NOVABERG_DATABASE_URL": settings.database_url,
        "NOVABERG_STREAM_REPLICAS": str(settings.stream_replicas),
        "NOVABERG_LLM": model_url,
        "NOVABERG_MODEL": "scripted",
        "NOVABERG_MODEL_TIMEOUT": str(MODEL_TIMEOUT),
    }


def free_ports(count: int) -> list[int]:
    """All are held at once, so that they differ."""
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


async def _supervise(cluster: Cluster) -> None:
    while True:
        await asyncio.sleep(1)
        for process in cluster.processes:
            process.revive()
