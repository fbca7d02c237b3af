from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say


def run(
    service: Annotated[str, typer.Argument(help="Such as gateway or fakten.")],
    data: options.Data = None,
    host: options.Host = options.DEFAULT_HOST,
    port: options.Port = options.DEFAULT_PORT,
    public_url: options.PublicUrl = None,
    llm: options.Llm = None,
    model: options.Model = None,
) -> None:
    """Run one service against NOVABERG_NATS_URL and NOVABERG_DATABASE_URL."""
    import asyncio
    from contextlib import ExitStack
    from functools import partial

    from novaberg.session import Work, find_site, run_mesh
    from novaberg.settings import read_settings
    from novaberg_contracts.services import SERVICES

    if service not in SERVICES:
        raise typer.BadParameter(f"there is no service {service!r}; use {', '.join(SERVICES)}")
    settings = read_settings(llm, model)
    if data is None and not settings.nats_url:
        raise CommandError(
            "No servers are given. Set NOVABERG_NATS_URL and NOVABERG_DATABASE_URL, "
            "or use `novaberg up`, which starts its own."
        )

    async def idle(_: object) -> None:
        say(f"{service} is running")
        await asyncio.Event().wait()

    work: Work[None] = idle
    with ExitStack() as stack:
        if service == "gateway":
            from novaberg.serving import bind, check_public_url, serve

            check_public_url(public_url)
            listener = stack.enter_context(bind(host, port))
            work = partial(serve, listener=listener, public_url=public_url)
        site = stack.enter_context(find_site(data, "run", settings))
        run_mesh(site, settings, work, services=[service], status_on_signal=0)
