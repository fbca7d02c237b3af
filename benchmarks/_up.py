"""The real command, for the benchmarks that measure it from outside."""

import asyncio
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect

from novaberg.session import in_folder
from novaberg_gateway.store.accounts import Accounts
from novaberg_mesh import Mesh
from novaberg_mesh.storage.database import Database

NOVABERG = str(Path(sys.executable).with_name("novaberg"))


@contextmanager
def up(data: str) -> Iterator[tuple[subprocess.Popen[bytes], int, float]]:
    """The running command, its port, and the seconds until it was ready."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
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


@asynccontextmanager
async def apart(mesh: Mesh, *services: str) -> AsyncIterator[psutil.Process]:
    """`novaberg run` with these services, on the servers of the mesh."""
    settings, quiet = mesh.settings, subprocess.DEVNULL
    urls = {"NOVABERG_NATS_URL": settings.nats_url, "NOVABERG_DATABASE_URL": settings.database_url}
    process = await asyncio.create_subprocess_exec(
        NOVABERG, "run", *services, "--port", "0", env=os.environ | urls, stdout=quiet, stderr=quiet
    )
    try:
        async with asyncio.timeout(120):
            while not await mesh.client.is_ready(services[-1]):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        await process.wait()


def _is_ready(http: httpx.Client, port: int) -> bool:
    try:
        return http.get(f"http://127.0.0.1:{port}/health").is_success
    except httpx.TransportError:
        return False


def connection(port: int, token: str) -> connect:
    headers = {"Authorization": f"Bearer {token}"}
    return connect(f"ws://127.0.0.1:{port}/ws/chat", additional_headers=headers, proxy=None)


def megabytes(pid: int) -> float:
    """Proportional set size, so that memory which processes share counts once."""
    root = psutil.Process(pid)
    return float(
        sum(p.memory_full_info().pss for p in (root, *root.children(recursive=True))) / 1e6
    )


async def new_tokens(data: str, count: int) -> list[str]:
    """Each of a new user, while `up` is running on the folder."""
    with in_folder(Path(data), "bench") as site:
        database = Database(site.servers.database_url, "gateway")
        tokens = [await Accounts(database).add_token(f"user{n}") for n in range(count)]
        await database.close()
    return tokens
