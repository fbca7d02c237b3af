"""Serves the gateway's web application."""

import socket
from contextlib import AbstractAsyncContextManager

from novaberg_contracts.frames import MAX_FRAME_BYTES
from novaberg_gateway.door import Door
from novaberg_gateway.http.app import create_app
from novaberg_mesh.hosting.asgi import serving_app


def serving(
    door: Door, listener: socket.socket, public_url: str | None = None
) -> AbstractAsyncContextManager[None]:
    app = create_app(door, public_url)
    return serving_app(app, listener, ws_max_size=MAX_FRAME_BYTES, ws_per_message_deflate=False)
