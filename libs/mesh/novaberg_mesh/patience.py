"""Waiting for a server that may hang."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from novaberg_mesh.errors import Unavailable

T = TypeVar("T")


async def answered_within(seconds: float, server: str, request: Awaitable[T]) -> T:
    """Unlike `asyncio.timeout`, this does not wait for the cancellation, which can hang too."""
    task = asyncio.ensure_future(request)
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        is_late = task.cancel()
        task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
    if is_late:
        raise Unavailable(f"{server} did not answer within {seconds:.1f} s")
    return task.result()
