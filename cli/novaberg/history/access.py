"""How a command on the log reaches its mesh, and which pairs it is about."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from novaberg.errors import CommandError
from novaberg.history.erasing import waits_for_services, without_forgotten
from novaberg.history.processors import published
from novaberg.history.progress import Bars, bars
from novaberg.offline import door_without_turns
from novaberg.session import find_site, load_services, run_mesh
from novaberg.settings import read_settings
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_gateway.store.addresses import addresses_of
from novaberg_gateway.store.tables import turns
from novaberg_mesh import Mesh
from novaberg_mesh.hosting.roles import migrate_all

T = TypeVar("T")


def with_log(
    data: Path | None,
    command: str,
    work: Callable[[Door, Bars], Awaitable[T]],
    *,
    quiesces: bool = False,
    appends: bool = False,
    erases: bool = False,
) -> T:
    """Where no service runs, none is started without need: they would answer and remind unseen.

    Work that `quiesces` needs them to finish the turns that a stopped `up` left open. Work that
    `appends` needs them to pass over its events, or the next turn would wait behind those. Work
    that `erases` needs them for a forgetting that they have not got to the end of.
    """

    async def run(mesh: Mesh) -> T:
        door = await door_without_turns(mesh, site)
        with bars() as add_bar:
            return await work(door, add_bar)

    settings = read_settings()
    with find_site(data, command, settings, share=False) as site:
        has_work = _has_erasure_to_finish if erases else _has_open_turn
        needed = site.ours and (
            appends or ((quiesces or erases) and run_mesh(site, settings, has_work, services=()))
        )
        return run_mesh(site, settings, run, services=SERVICES if needed else ())


def read_log(data: Path | None, command: str, work: Callable[[Door, Bars], Awaitable[T]]) -> T:
    """For work that only reads. It meets nothing that was forgotten."""

    async def read(door: Door, add_bar: Bars) -> T:
        async with without_forgotten(door):
            return await work(door, add_bar)

    return with_log(data, command, read)


async def _has_erasure_to_finish(mesh: Mesh) -> bool:
    if await _has_open_turn(mesh):
        return True
    door = Door(mesh)
    await published(mesh)
    return await waits_for_services(door)


async def _has_open_turn(mesh: Mesh) -> bool:
    """It migrates first, as the folder may be new, or from an earlier release."""
    await migrate_all(mesh, load_services(SERVICES), passwords={})
    is_open = sa.exists().where(turns.c.admitted.is_not(None), turns.c.settled.is_(None))
    return bool((await Door(mesh).db.execute(sa.select(is_open))).scalar())


async def chosen_pairs(door: Door, user: str | None, character: str | None) -> list[str] | None:
    """None stands for all."""
    if user is None and character is None:
        return None
    found = await addresses_of(door.db, user and await door.accounts.existing(user))
    pairs = [each.pair for each in found if character in (None, each.character)]
    if not pairs:
        raise CommandError("That pair has had no conversation. Check --user and --character.")
    return pairs
