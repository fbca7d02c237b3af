from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar
from urllib.parse import urlsplit

import typer

from novaberg import options
from novaberg.terminal import notice, say

if TYPE_CHECKING:
    from novaberg_gateway.door import Door
    from novaberg_gateway.store.accounts import Accounts
    from novaberg_mesh import Mesh

DEFAULT_URL = f"http://{options.DEFAULT_HOST}:{options.DEFAULT_PORT}"

T = TypeVar("T")
Name = Annotated[str, typer.Argument(help="The user's name.")]

app = typer.Typer(help="Users and their tokens.")


@app.command()
def add(
    name: Name,
    operator: Annotated[bool, typer.Option("--operator", help="An operator's token.")] = False,
    data: options.Data = None,
) -> None:
    """Print a new token, creating the user if need be."""
    say(with_accounts(data, lambda accounts: accounts.add_token(name, operator=operator)))


@app.command("list")
def list_users(data: options.Data = None, json: options.Json = False) -> None:
    """Print each user, and how many tokens are valid."""
    from pydantic_core import to_json

    users = with_accounts(data, lambda accounts: accounts.all())
    if json:
        print(to_json(users).decode())
        return
    if not users:
        notice("There are no users yet. Add one with `novaberg user add NAME`.")
    for user in users:
        role = "operator" if user.operator else "user"
        say(f"{user.name}\t{role}\ttokens: {user.tokens}\tsince {user.created:%Y-%m-%d}")


@app.command()
def link(
    name: Name,
    operator: Annotated[bool, typer.Option("--operator", help="Sign in as an operator.")] = False,
    public_url: options.PublicUrl = None,
    data: options.Data = None,
) -> None:
    """Print a sign-in link and its QR code for one more device, creating the user if need be."""
    import segno

    from novaberg.serving import check_public_url
    from novaberg_gateway.store import site

    async def new_link(door: "Door") -> str:
        url = public_url or await site.served_url(door.db) or DEFAULT_URL
        return site.sign_in_link(url, await door.accounts.add_link(name, operator=operator))

    check_public_url(public_url)
    address = with_door(data, new_link)
    say(address)
    segno.make(address, error="l").terminal(compact=True, border=2)
    if urlsplit(address).hostname in ("127.0.0.1", "::1", "localhost"):
        notice("This link works only on this machine. For a phone, start `up` with --public-url.")


@app.command()
def devices(name: Name, data: options.Data = None, json: options.Json = False) -> None:
    """Print a user's tokens, signed-in devices and unused links, each with its id."""
    from pydantic_core import to_json

    found = with_accounts(data, lambda accounts: accounts.devices(name))
    if json:
        print(to_json(found).decode())
        return
    if not found:
        notice("This user has no device. Sign one in with `novaberg user link NAME`.")
    for device in found:
        say(f"{device.id}\t{device.kind}\tsince {device.created:%Y-%m-%d}\t{device.name or ''}")


@app.command()
def revoke(
    name: Name,
    device: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this one; see `user devices`.")
    ] = None,
    data: options.Data = None,
) -> None:
    """Revoke all of a user's tokens, devices and links. What the user said stays."""
    count = with_accounts(data, lambda accounts: accounts.revoke(name, device))
    say(f"Revoked {count} token{'' if count == 1 else 's'} of {name}.")


def with_accounts(data: Path | None, act: Callable[["Accounts"], Awaitable[T]]) -> T:
    return with_door(data, lambda door: act(door.accounts))


def with_door(data: Path | None, act: Callable[["Door"], Awaitable[T]]) -> T:
    from novaberg.offline import door_without_turns
    from novaberg.session import find_site, run_mesh
    from novaberg.settings import read_settings

    async def work(mesh: "Mesh") -> T:
        return await act(await door_without_turns(mesh, site))

    settings = read_settings()
    with find_site(data, "user", settings, share=False) as site:
        return run_mesh(site, settings, work, services=())
