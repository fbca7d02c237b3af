"""Keeps background calls out of the way of a reply: many servers take one request at a time."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class RightOfWay:
    def __init__(self) -> None:
        self._foreground_calls = 0
        self._clear = asyncio.Event()

    @contextmanager
    def foreground(self) -> Iterator[None]:
        self._foreground_calls += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._foreground_calls -= 1
            if not self._foreground_calls:
                self._clear.set()

    async def give_way(self) -> None:
        """Return once no foreground call is running."""
        while self._foreground_calls:
            await self._clear.wait()
