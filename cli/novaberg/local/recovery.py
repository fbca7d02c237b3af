"""Brings the private servers back after a full disk.

Postgres ends when it cannot write its log. NATS switches JetStream off, or hangs.
"""

import asyncio
import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import NoReturn

from novaberg.errors import CommandError
from novaberg.local.servers import PrivateServers, Server
from novaberg.terminal import notice
from novaberg_mesh import Client

DISK_FULL = "the disk of the data folder is full"
POLL_SECONDS, RETRY_SECONDS = 0.5, 5.0
AFTERMATH_SECONDS = 60.0
"""A server that stops this soon after the disk was full is taken to have stopped of that."""
HANGING_SECONDS = 30.0
"""The disk can be full too briefly to be seen. A log that refuses for this long is restarted."""
LEAST_BYTES = 4 * 10**6
AMPLE_BYTES = 100 * 10**6
"""With less, Postgres may still fail: it takes its log in steps of 16 MiB."""


async def keep_running(servers: PrivateServers, client: Client) -> NoReturn:
    """Raises `CommandError` if a server has stopped for any other reason."""
    store, aftermath, last_sound = servers.store, 0.0, time.monotonic()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        stopped = [each for each in (servers.postgres, servers.nats) if not each.is_running]
        last_sound = last_sound if client.refusal else time.monotonic()
        is_suspect = client.obstacle or time.monotonic() > last_sound + HANGING_SECONDS
        failed = {*stopped, *([servers.nats] if is_suspect else [])}
        if not (failed or shutil.disk_usage(store).free < LEAST_BYTES):
            continue
        if stopped and time.monotonic() > aftermath and await _has_room(store, AMPLE_BYTES):
            stopped[0].check()
        if await _has_room(store, LEAST_BYTES) and await _restarted(failed, store):
            if client.obstacle:
                notice("There is room again.")
            client.obstacle, last_sound = None, time.monotonic()
        else:
            if not client.obstacle:
                notice(f"The disk of {store} is full. Make room, and Novaberg goes on by itself.")
            client.obstacle, aftermath = DISK_FULL, time.monotonic() + AFTERMATH_SECONDS
            await asyncio.sleep(RETRY_SECONDS if stopped else 0)


async def _restarted(servers: set[Server], store: Path) -> bool:
    try:
        for server in servers:
            await asyncio.to_thread(server.restart)
    except (CommandError, OSError):
        if await _has_room(store, AMPLE_BYTES):
            raise
        return False
    return True


async def _has_room(store: Path, size: int) -> bool:
    return shutil.disk_usage(store).free >= size and await asyncio.to_thread(_takes_writes, store)


def _takes_writes(store: Path) -> bool:
    """Only writing shows a quota, or that the inodes are used up."""
    try:
        with tempfile.TemporaryFile(dir=store) as probe:
            probe.write(os.urandom(10**6))
            probe.flush()
            os.fsync(probe.fileno())
    except OSError:
        return False
    return True
