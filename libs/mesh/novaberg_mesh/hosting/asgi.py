"""Serves a web application inside the running event loop."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator
from typing import Any

import uvicorn
from starlette.types import ASGIApp


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # The command that runs the mesh decides what a signal means.
        yield


@contextlib.asynccontextmanager
async def serving_app(app: ASGIApp, listener: socket.socket, **options: Any) -> AsyncIterator[None]:
    """The caller binds the socket, so that a port in use fails before anything else starts."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=2,
        **options,
    )
    server = _Server(config)
    listener.listen(config.backlog)
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await running
