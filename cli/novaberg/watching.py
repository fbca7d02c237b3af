"""Tells the user at once when a server that a command relies on fails."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from novaberg.local.process import Check
from novaberg.terminal import notice
from novaberg_language.model import ModelClient

T = TypeVar("T")
SECONDS = 0.5


async def watched(work: Awaitable[T], checks: Sequence[Check], model: ModelClient | None) -> T:
    """A lost private server ends the work. A failing model does not, as the mesh can do without."""
    task = asyncio.ensure_future(work)
    told = None
    try:
        while True:
            await asyncio.wait([task], timeout=SECONDS)
            if model and model.status.last_error != told:
                told = model.status.last_error
                notice(f"{told} The embedded engine stands in where the model fails.")
            if task.done():
                return task.result()
            for check in checks:
                check()
    finally:
        task.cancel()
        await asyncio.wait([task])
