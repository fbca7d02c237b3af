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


@app.command()
def notify(
    name: Name,
    url: Annotated[str | None, typer.Argument(help="An ntfy topic or a webhook.")] = None,
    webhook: Annotated[bool, typer.Option("--webhook", help="Send JSON, not text.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Stop sending.")] = False,
    data: options.Data = None,
) -> None:
    """Also send a user's reminders to that address, creating the user if need be."""
    from novaberg_gateway.domain.checks import checked_user
    from novaberg_gateway.push import queue
    from novaberg_gateway.push.message import checked_url

    if off == (url is not None):
        raise typer.BadParameter("give either an address or --off")
    target = None if url is None else checked_url(url)

    async def change(door: "Door") -> str:
        if target is None:
            await queue.remove_address(door.db, await door.accounts.existing(name))
            return f"The reminders of {name} are not pushed any more."
        await door.accounts.ensure(name)
        await queue.set_address(door.db, checked_user(name), target, webhook=webhook)
        return f"The reminders of {name} also go to {urlsplit(target).hostname}."

    say(with_door(data, change))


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
