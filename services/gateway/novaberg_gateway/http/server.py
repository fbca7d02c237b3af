"""Serves the gateway's web application."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from novaberg_contracts.frames import MAX_FRAME_BYTES
from novaberg_gateway.door import Door
from novaberg_gateway.host import Host
from novaberg_gateway.http.app import create_app
from novaberg_mesh import Unavailable
from novaberg_mesh.hosting.asgi import serving_app

REMEMBER_SECONDS = 10.0


@asynccontextmanager
async def serving(
    door: Door, listener: socket.socket, public_url: str | None = None, host: Host | None = None
) -> AsyncIterator[None]:
    app = create_app(door, public_url, host)
    remembering = asyncio.create_task(_remember_operators(door))
    try:
        async with serving_app(
            app, listener, ws_max_size=MAX_FRAME_BYTES, ws_per_message_deflate=False
        ):
            yield
    finally:
        remembering.cancel()


async def _remember_operators(door: Door) -> None:
    """Other replicas and the command line add and revoke tokens too."""
    while True:
        await asyncio.sleep(REMEMBER_SECONDS)
        with suppress(Unavailable):
            await door.accounts.remember_operators()
