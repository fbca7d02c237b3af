"""Tells an open screen when to read again. A notice holds no content, so several become one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from nats.aio.msg import Msg

from novaberg_contracts import subjects
from novaberg_contracts.forgetting import TranscriptCleaned
from novaberg_contracts.frames import Notice, NoticeFrame
from novaberg_contracts.gateway import TurnSettled
from novaberg_mesh import Client

HEARTBEAT_SECONDS = 10.0


class Notices:
    def __init__(self) -> None:
        self._pending: dict[Notice, None] = {}
        self._heard = asyncio.Event()

    @contextlib.asynccontextmanager
    async def opened(self, client: Client, pair: str, device: str) -> AsyncIterator[None]:
        watched: dict[str, Notice] = {
            subjects.event(pair, TurnSettled.event_type): "changed",
            subjects.event(pair, TranscriptCleaned.event_type): "forgotten",
            # The token is checked before each notice, so this one ends the connection.
            subjects.revoked(device): "alive",
        }
        async with contextlib.AsyncExitStack() as stack:
            for subject, notice in watched.items():
                await stack.enter_async_context(
                    client.listening(subject, partial(self._hear, notice))
                )
            yield

    async def next(self) -> list[NoticeFrame]:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self._heard.wait()
        self._heard.clear()
        pending, self._pending = self._pending or {"alive": None}, {}
        return [NoticeFrame(what=notice) for notice in pending]

    async def _hear(self, notice: Notice, _: Msg) -> None:
        self._pending[notice] = None
        self._heard.set()
