from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from novaberg import options
from novaberg.terminal import notice, say

if TYPE_CHECKING:
    from novaberg_gateway.store.accounts import Accounts
    from novaberg_mesh import Mesh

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
def revoke(name: Name, data: options.Data = None) -> None:
    """Revoke all of a user's tokens. What the user said stays."""
    count = with_accounts(data, lambda accounts: accounts.revoke(name))
    say(f"Revoked {count} token{'' if count == 1 else 's'} of {name}.")


def with_accounts(data: Path | None, act: Callable[["Accounts"], Awaitable[T]]) -> T:
    from novaberg.offline import door_without_turns
    from novaberg.session import find_site, run_mesh
    from novaberg.settings import read_settings

    async def work(mesh: "Mesh") -> T:
        return await act((await door_without_turns(mesh, site)).accounts)

    settings = read_settings()
    with find_site(data, "user", settings, share=False) as site:
        return run_mesh(site, settings, work, services=())
