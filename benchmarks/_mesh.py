"""The whole mesh, for the benchmarks that talk to it."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Collection, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any
from uuid import uuid4

import uvloop

from novaberg.local.throwaway import throwaway_servers
from novaberg.session import load_services, tune_interpreter
from novaberg_contracts.report import Report
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_mesh import Settings, run_services


def run(main: Coroutine[Any, Any, None]) -> None:
    uvloop.run(main)


@asynccontextmanager
async def whole_mesh(without: Collection[str] = (), **settings: Any) -> AsyncIterator[Door]:
    """Every service in this process, as `novaberg up` runs them, on throw-away servers."""
    services = load_services([name for name in SERVICES if name not in without])
    with throwaway_servers() as servers:
        urls = {"nats_url": servers.nats_url, "database_url": servers.database_url}
        async with run_services(services, Settings(**urls, **settings)) as mesh:
            tune_interpreter()
            yield Door(mesh)


async def converse(door: Door, texts: Iterable[str], user: str | None = None) -> list[Report]:
    address = await door.address(user or uuid4().hex, "nova")
    return [await door.talk(address, text, holdings=False) for text in texts]


async def converse_at_once(door: Door, conversations: Iterable[Iterable[str]]) -> list[Report]:
    each = await asyncio.gather(*(converse(door, texts) for texts in conversations))
    return [report for reports in each for report in reports]


def settled_ms(reports: Iterable[Report]) -> float:
    return statistics.median(report.ms.settled for report in reports)
