"""How a command on the log reaches its mesh, and which pairs it is about."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from novaberg.errors import CommandError
from novaberg.history.progress import Bars, bars
from novaberg.offline import door_without_turns
from novaberg.session import find_site, load_services, run_mesh
from novaberg.settings import read_settings
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_gateway.store.addresses import addresses_of
from novaberg_mesh import Mesh, Processor

T = TypeVar("T")


def with_log(
    data: Path | None,
    command: str,
    work: Callable[[Door, Bars], Awaitable[T]],
    *,
    quiesces: bool = False,
) -> T:
    """One that `quiesces` waits for open turns, so it runs the services if nobody else does."""

    async def run(mesh: Mesh) -> T:
        door = await door_without_turns(mesh, site)
        with bars() as add_bar:
            return await work(door, add_bar)

    settings = read_settings()
    with find_site(data, command, settings, share=False) as site:
        return run_mesh(site, settings, run, services=SERVICES if quiesces and site.ours else ())


def processors(mesh: Mesh) -> list[Processor]:
    """The gateway's comes last: its tables say which pairs there are."""
    names = sorted(SERVICES, key=lambda name: name == "gateway")
    return [mesh.processor(service) for service in load_services(names)]


async def chosen_pairs(door: Door, user: str | None, character: str | None) -> list[str] | None:
    """None stands for all."""
    if user is None and character is None:
        return None
    found = await addresses_of(door.db, user and await door.accounts.existing(user))
    pairs = [each.pair for each in found if character in (None, each.character)]
    if not pairs:
        raise CommandError("That pair has had no conversation. Check --user and --character.")
    return pairs
