from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import notice, say


def run(
    services: Annotated[
        list[str], typer.Argument(metavar="SERVICE...", help="Such as gateway or fakten.")
    ],
    data: options.Data = None,
    host: options.Host = options.DEFAULT_HOST,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            envvar="NOVABERG_PORT",
            help=f"The gateway's, by default {options.DEFAULT_PORT}. Else as --monitor-port.",
        ),
    ] = None,
    monitor_port: Annotated[
        int,
        typer.Option(
            min=0,
            max=65535,
            envvar="NOVABERG_MONITOR_PORT",
            help="For this replica's /health and /metrics; 0 takes a free one.",
        ),
    ] = 0,
    public_url: options.PublicUrl = None,
    llm: options.Llm = None,
    model: options.Model = None,
    llm_reads: options.LlmReads = False,
) -> None:
    """Run one service, or several in one process, against servers of your own.

    They are named in NOVABERG_NATS_URL and NOVABERG_DATABASE_URL.
    """
    import asyncio
    from contextlib import ExitStack
    from functools import partial

    from novaberg.ports import bind, local_url
    from novaberg.session import Work, find_site, load_services, run_mesh
    from novaberg.settings import read_settings
    from novaberg_contracts.services import SERVICES
    from novaberg_mesh import Mesh
    from novaberg_mesh.watching.monitor import monitoring

    for name in services:
        if name not in SERVICES:
            raise typer.BadParameter(f"there is no service {name!r}; use {', '.join(SERVICES)}")
    services = list(dict.fromkeys(services))
    settings = read_settings(llm, model, llm_reads)
    if data is None and not settings.nats_url:
        raise CommandError(
            "No servers are given. Set NOVABERG_NATS_URL and NOVABERG_DATABASE_URL, "
            "or use `novaberg up`, which starts its own."
        )

    async def idle(_: object) -> None:
        for name in services:
            say(f"{name} is running")
        await asyncio.Event().wait()

    async def monitored(mesh: Mesh) -> None:
        async with monitoring(monitor, *map(mesh.processor, load_services(services))):
            notice(f"/health and /metrics of this replica are at {local_url(monitor)}")
            await work(mesh)

    work: Work[None] = idle
    with ExitStack() as stack:
        if "gateway" in services:
            from novaberg.serving import check_public_url, serve

            check_public_url(public_url)
            listener = stack.enter_context(
                bind(host, options.DEFAULT_PORT if port is None else port)
            )
            work = partial(serve, listener=listener, public_url=public_url)
        else:
            monitor_port = monitor_port or port or 0
        monitor = stack.enter_context(bind(host, monitor_port, "--monitor-port"))
        site = stack.enter_context(find_site(data, "run", settings))
        run_mesh(site, settings, monitored, services=services, status_on_signal=0)
