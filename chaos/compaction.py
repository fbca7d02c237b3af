"""Compaction as `up` does it, but every few seconds, and keeping no working events."""

import asyncio
from contextlib import suppress

import nats.errors

from novaberg.history.compacting import GRACE, expire
from novaberg.history.erasing import erase_forgotten
from novaberg_gateway.door import Door
from novaberg_mesh import Unavailable

SECONDS = 10.0


async def keep_compacting(door: Door) -> None:
    while True:
        await asyncio.sleep(SECONDS)
        with suppress(Unavailable, nats.errors.Error):
            await erase_forgotten(door, GRACE)
            await expire(door, GRACE)
