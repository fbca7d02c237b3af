"""The gateway's port, for `up` and `run gateway`."""

import asyncio
import errno
import os
import socket
from urllib.parse import urlsplit

import typer

from novaberg.errors import CommandError
from novaberg.terminal import say
from novaberg.watching import warn_if_unreachable
from novaberg_gateway.door import Door
from novaberg_gateway.http.server import serving
from novaberg_gateway.store import site
from novaberg_mesh import Mesh


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} on {host} is in use. Free it, or choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from None


def check_public_url(url: str | None) -> None:
    if url and not (url.startswith(("http://", "https://")) and urlsplit(url).hostname):
        raise typer.BadParameter("--public-url must look like https://nova.example.org")
    if url and any(urlsplit(url.rstrip("/"))[2:]):
        raise typer.BadParameter("--public-url takes no path; give Novaberg a host name of its own")


async def serve(
    mesh: Mesh, listener: socket.socket, public_url: str | None, operator: str | None = None
) -> None:
    """Serve until the command is stopped. An `operator` gets a link that signs them in."""
    door, url = Door(mesh), (public_url or local_url(listener)).rstrip("/")
    async with serving(door, listener, public_url):
        await site.remember_url(door.db, url)
        secret = operator and await door.accounts.add_link(operator, operator=True)
        say(f"Novaberg is running at {url}")
        if secret:
            say(f"Sign in with this link, which works once: {site.sign_in_link(url, secret)}")
        if mesh.model:
            await warn_if_unreachable(mesh.model.settings)
        await asyncio.Event().wait()


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
