"""A model server that can hang. Otherwise it declines at once, and the embedded engine answers."""

import asyncio

from starlette.responses import Response
from starlette.types import Receive, Scope, Send


class Model:
    def __init__(self) -> None:
        self._awake = asyncio.Event()
        self._awake.set()
        self.hung_calls = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.hung_calls += not self._awake.is_set()
        await self._awake.wait()
        await Response(status_code=503)(scope, receive, send)

    async def hang_for(self, seconds: float) -> None:
        self._awake.clear()
        try:
            await asyncio.sleep(seconds)
        finally:
            self._awake.set()
