"""Keeps background calls out of the way of a reply: many servers take one request at a time."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

IDLE_SECONDS = 60.0
_POLL_SECONDS = 0.2
PATIENCE = 1800.0
"""A server with many users never has a lull."""


class RightOfWay:
    def __init__(self) -> None:
        self._foreground_calls = 0
        self._idle_from = 0.0
        self.moved = 0.0
        """When the foreground calls began, or one of them last got anywhere."""
        self._background: set[asyncio.Task[Any]] = set()

    @property
    def is_busy(self) -> bool:
        return self._foreground_calls > 0

    @property
    def has_background(self) -> bool:
        return bool(self._background)

    @contextmanager
    def foreground(self) -> Iterator[None]:
        if not self.is_busy:
            self.moved = time.monotonic()
        self._foreground_calls += 1
        for task in self._background:
            task.cancel()
        try:
            yield
        finally:
            self._foreground_calls -= 1
            self._idle_from = time.monotonic() + IDLE_SECONDS

    def begin(self, call: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start a call that the next foreground call ends."""
        task = asyncio.create_task(call)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def when_idle(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Make the call in a lull, and anew if a foreground call has ended it."""
        until = time.monotonic() + PATIENCE
        while await self._lull(until):
            task = self.begin(call())
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
            if not task.cancelled():
                return task.result()
        return await call()

    async def aclose(self) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)

    async def _lull(self, until: float) -> bool:
        while self.is_busy or time.monotonic() < self._idle_from:
            if time.monotonic() > until:
                return False
            await asyncio.sleep(max(self._idle_from - time.monotonic(), _POLL_SECONDS))
        return True
