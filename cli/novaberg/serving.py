"""The gateway's port, for `up` and `run gateway`."""

import asyncio
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import typer

from novaberg.hosting import CommandHost, sign_in_command
from novaberg.ports import local_url
from novaberg.terminal import say
from novaberg.watching import warn_if_unreachable
from novaberg_gateway.door import Door
from novaberg_gateway.http.server import serving
from novaberg_gateway.store import site
from novaberg_mesh import Mesh, Unavailable


def check_public_url(url: str | None) -> None:
    if url and not (url.startswith(("http://", "https://")) and urlsplit(url).hostname):
        raise typer.BadParameter("--public-url must look like https://nova.example.org")
    if url and any(urlsplit(url.rstrip("/"))[2:]):
        raise typer.BadParameter("--public-url takes no path; give Novaberg a host name of its own")


async def serve(
    mesh: Mesh,
    listener: socket.socket,
    public_url: str | None,
    operator: str | None = None,
    folder: Path | None = None,
) -> None:
    """Serve until the command is stopped. An `operator` gets a link that signs them in."""
    door, url = Door(mesh), (public_url or local_url(listener)).rstrip("/")
    host = CommandHost(door, sign_in_command(operator, folder) if operator and folder else None)
    async with serving(door, listener, public_url, host):
        await _remember_url(door, url)
        secret = operator and await door.accounts.add_link(operator, operator=True)
        say(f"Novaberg is running at {url}")
        if secret:
            say(f"Sign in with this link, which works once: {site.sign_in_link(url, secret)}")
        if mesh.model:
            await warn_if_unreachable(mesh.model.settings)
        await asyncio.Event().wait()


async def _remember_url(door: Door, url: str) -> None:
    """The services have started, so an outage of Postgres is one to wait for."""
    while True:
        with suppress(Unavailable):
            return await site.remember_url(door.db, url)
        await asyncio.sleep(1)
