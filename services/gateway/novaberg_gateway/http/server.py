"""Serves the web application inside the running event loop."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator

import uvicorn

from novaberg_contracts.frames import MAX_FRAME_BYTES
from novaberg_gateway.door import Door
from novaberg_gateway.http.app import create_app


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # The command that runs the mesh decides what a signal means.
        yield


@contextlib.asynccontextmanager
async def serving(
    door: Door, listener: socket.socket, public_url: str | None = None
) -> AsyncIterator[None]:
    """The caller binds the socket, so that a port in use fails before anything else starts."""
    config = uvicorn.Config(
        create_app(door, public_url),
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    listener.listen(config.backlog)
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await running
