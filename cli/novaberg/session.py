"""Gives a command a running mesh: its servers, its services, and an orderly end."""

import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import typer
import uvloop
from pydantic import ValidationError

from novaberg.errors import CommandError, describe
from novaberg.local.folder import DataFolder
from novaberg.local.ollama import with_model_server
from novaberg.local.servers import Servers
from novaberg.local.throwaway import throwaway_servers
from novaberg.terminal import notice
from novaberg.watching import watched
from novaberg_contracts.services import SERVICES
from novaberg_mesh import Mesh, Service, Settings, run_services

T = TypeVar("T")
Work = Callable[[Mesh], Awaitable[T]]


@dataclass(frozen=True)
class Site:
    """Where a command's mesh runs."""

    servers: Servers
    ours: bool
    """Whether this command started the servers. If not, the services run elsewhere too."""
    let_others_in: Callable[[], None] = lambda: None


@contextmanager
def in_folder(
    data: Path | None, command: str, *, share: bool = True, alone: bool = False
) -> Iterator[Site]:
    folder = DataFolder(data)
    with folder.use(command, alone=alone) as (servers, ours):
        if ours and share:
            yield Site(servers, ours, lambda: folder.share(command, servers))
        else:
            yield Site(servers, ours)


@contextmanager
def thrown_away() -> Iterator[Site]:
    with throwaway_servers() as servers:
        yield Site(servers, ours=True)


def find_site(
    data: Path | None, command: str, settings: Settings, *, share: bool = True
) -> AbstractContextManager[Site]:
    """The folder that was named, else the servers in the settings, else the user's folder."""
    if data is None and settings.nats_url:
        return nullcontext(Site(Servers(settings.nats_url, settings.database_url), ours=False))
    return in_folder(data, command, share=share)


def run_mesh(
    site: Site,
    settings: Settings,
    work: Work[T],
    *,
    services: Sequence[str] | None = None,
    status_on_signal: int = 130,
) -> T:
    """Do `work` beside the named services; by default all of them, unless they run elsewhere."""
    if services is None:
        services = SERVICES if site.ours else ()
        if settings.llm and not site.ours:
            notice("Novaberg is running already, and keeps the model that it was started with.")
    urls = {"nats_url": site.servers.nats_url, "database_url": site.servers.database_url}
    loaded = load_services(services)

    async def main(settings: Settings) -> T:
        _cancel_on_signals()
        async with run_services(loaded, settings.model_copy(update=urls)) as mesh:
            tune_interpreter()
            site.let_others_in()
            return await watched(work(mesh), site.servers, mesh)

    model_server = with_model_server if "responder" in services else nullcontext
    try:
        with model_server(settings) as with_model:
            return uvloop.run(main(with_model))
    except asyncio.CancelledError:
        raise typer.Exit(status_on_signal) from None


async def require_gateway(mesh: Mesh) -> None:
    """Without a gateway, a message would wait for ever."""
    if not await mesh.client.is_ready("gateway"):
        raise CommandError("The gateway does not answer. Start it with `novaberg run gateway`.")


def load_services(names: Sequence[str]) -> list[Service[Any, Any]]:
    services = [import_module(f"novaberg_{name}.service").service for name in names]
    for service in services:
        try:
            service.tuned()
        except ValidationError as error:
            variables = f"NOVABERG_{service.name.upper()}_*"
            raise CommandError(f"Bad setting: {describe(error)}. Correct {variables}.") from None
    return services


def tune_interpreter() -> None:
    # The event loop gives up the interpreter at every read and write. While the parser runs in
    # its thread, it would wait the default 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    # Code and models stay for good, so the collector need not keep walking through them.
    gc.freeze()
    # One event makes more objects than the default of 700, and nearly all die without its help.
    gc.set_threshold(20_000)


def _cancel_on_signals() -> None:
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
