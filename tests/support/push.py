"""A receiver of pushes on loopback."""

import asyncio
from contextlib import asynccontextmanager
from email import message_from_bytes


class PushServer:
    """Holds its port from the start, and refuses connections until it is `up`."""

    def __init__(self, bound):
        self.socket, self.received = bound, []
        self.url = f"http://127.0.0.1:{bound.getsockname()[1]}/anna"
        self.statuses = []
        self.answering = asyncio.Event()
        self.answering.set()

    @asynccontextmanager
    async def up(self):
        async with await asyncio.start_server(self._handle, sock=self.socket):
            yield

    async def _handle(self, reader, writer):
        headers = message_from_bytes((await reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")[2])
        body = await reader.readexactly(int(headers["Content-Length"]))
        self.received.append((headers, body.decode()))
        await self.answering.wait()
        status = self.statuses.pop(0) if self.statuses else 200
        writer.write(f"HTTP/1.1 {status} .\r\nContent-Length: 0\r\n\r\n".encode())
        writer.close()
