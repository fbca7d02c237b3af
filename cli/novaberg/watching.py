"""Tells the user at once when a server that a command relies on fails."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from novaberg.local.recovery import keep_running
from novaberg.local.servers import Servers
from novaberg.terminal import notice
from novaberg_mesh import Mesh
from novaberg_models.chat import ModelSettings
from novaberg_models.chat.transport import CONNECT_TIMEOUT

T = TypeVar("T")
SECONDS = 0.5
STAND_IN = "The embedded engine stands in where the model fails."


async def watched(work: Awaitable[T], servers: Servers, mesh: Mesh) -> T:
    """A lost private server ends the work. A failing model does not, as the mesh can do without."""
    task, model = asyncio.ensure_future(work), mesh.model
    keepers = (
        [asyncio.create_task(keep_running(servers.private, mesh.client))] if servers.private else []
    )
    told = None
    try:
        while True:
            await asyncio.wait([task], timeout=SECONDS)
            if model and model.status.last_error != told:
                told = model.status.last_error
                notice(f"{told} {STAND_IN}")
            for each in (task, *keepers):
                if each.done():
                    return each.result()
            for check in servers.checks:
                check()
    finally:
        for each in (task, *keepers):
            each.cancel()
        await asyncio.wait([task, *keepers])


async def warn_if_unreachable(model: ModelSettings) -> None:
    """For a command whose first call may be hours away. Connecting costs no tokens."""
    url = model.endpoint
    port = url.port or (443 if url.scheme == "https" else 80)
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            _, writer = await asyncio.open_connection(url.host, port)
        writer.close()
    except OSError:
        advice = "Start it, or correct the URL."
        notice(f"The model server at {model.server} cannot be reached. {advice} {STAND_IN}")
