"""The gateway on a free port of this machine, and clients for it."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from uuid import uuid4

import httpx
from websockets.asyncio.client import connect

from novaberg.hosting import CommandHost
from novaberg_gateway.door import Door
from novaberg_gateway.http.server import serving
from tests.support.mesh import PATIENCE


class Chat:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, text, **fields):
        frame = {"type": "message", "id": uuid4().hex, "text": text, **fields}
        await self.socket.send(json.dumps(frame))
        return frame["id"]

    async def next(self, kind=None):
        """The next frame, or the next one of that type."""
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = json.loads(await self.socket.recv())
                if kind in (None, frame["type"]):
                    return frame


class Web:
    def __init__(self, door, port):
        self.door, self.port = door, port
        self.url = f"http://127.0.0.1:{port}"

    async def new_user(self, operator=False):
        """A new user's name and token."""
        name = uuid4().hex
        return name, await self.door.accounts.add_token(name, operator=operator)

    def http(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.AsyncClient(
            base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False
        )

    @asynccontextmanager
    async def chat(self, token, query="", **options):
        url = f"ws://127.0.0.1:{self.port}/ws/chat?{query}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with connect(url, additional_headers=headers, proxy=None, **options) as connection:
            yield Chat(connection)


@asynccontextmanager
async def served(mesh):
    door = Door(mesh)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serving(door, listener, host=CommandHost(door)):
            yield Web(door, listener.getsockname()[1])
