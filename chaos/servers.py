"""Three NATS nodes and a Postgres, which come back at the addresses that they had."""

import asyncio
import os
import secrets
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

from chaos.process import Process
from novaberg.local.postgres import running_postgres
from novaberg.local.process import HOST
from novaberg.local.programs import provide_nats

NODES = 3


class NatsCluster:
    def __init__(self, data: Path, logs: Path, ports: list[int]) -> None:
        """Takes three ports a node: for clients, for the other nodes, and for its health."""
        clients, routes, self._monitors = (ports[start::3] for start in range(3))
        self.url = ",".join(f"nats://{HOST}:{port}" for port in clients)
        shared = [
            "--jetstream",
            f"--addr={HOST}",
            "--cluster_name=chaos",
            "--routes=" + ",".join(f"nats://{HOST}:{port}" for port in routes),
        ]
        self.nodes = []
        for number in range(NODES):
            name = f"nats-{number}"
            own = [
                f"--name={name}",
                f"--port={clients[number]}",
                f"--cluster=nats://{HOST}:{routes[number]}",
                f"--http_port={self._monitors[number]}",
                f"--store_dir={data / name}",
            ]
            self.nodes.append(Process(name, [provide_nats(), *shared, *own], {}, logs))

    async def formed(self) -> None:
        """Wait until the nodes have found each other and elected a leader."""
        async with httpx.AsyncClient(trust_env=False) as http:
            for port in self._monitors:
                while True:
                    with suppress(httpx.TransportError):
                        if (await http.get(f"http://{HOST}:{port}/healthz")).is_success:
                            break
                    await asyncio.sleep(0.25)


class Postgres(ExitStack):
    def __init__(self, data: Path, port: int) -> None:
        super().__init__()
        self._data, self._port, self._password = data, port, secrets.token_hex(16)
        self.url = self._start()

    async def crash_for(self, seconds: float) -> None:
        """End it without a checkpoint, so that it must recover from its own log."""
        pid_file = self._data / "postgres" / "data" / "postmaster.pid"
        self._check()
        os.kill(int(pid_file.read_text().split()[0]), signal.SIGQUIT)
        await asyncio.to_thread(self.close)
        await asyncio.sleep(seconds)
        await asyncio.to_thread(self._start)

    def _start(self) -> str:
        lease = self.enter_context((self._data / "servers.lock").open("a"))
        server = running_postgres(self._data, self._password, lease.fileno(), self._port)
        url, self._check = self.enter_context(server)
        return url
