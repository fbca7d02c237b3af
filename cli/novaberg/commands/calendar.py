from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from novaberg import options
from novaberg.commands.user import DEFAULT_URL, with_door
from novaberg.errors import CommandError
from novaberg.terminal import notice, say

if TYPE_CHECKING:
    from novaberg_gateway.door import Door
    from novaberg_gateway.ical.result import ImportResult
    from novaberg_mesh import Mesh

LINES_SHOWN = 10

app = typer.Typer(help="Exchange the calendar with other programs.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="An iCalendar file (.ics).")],
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    json: options.Json = False,
) -> None:
    """Read a calendar file. Reading it again updates its entries."""
    from novaberg.session import find_site, require_gateway, run_mesh
    from novaberg.settings import read_settings
    from novaberg_gateway.door import Door
    from novaberg_gateway.ical.blocks import MAX_FILE_BYTES, check_whole
    from novaberg_gateway.ical.importing import import_calendar

    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}. Name an .ics file.") from None
    check_whole(content)

    async def work(mesh: "Mesh") -> "ImportResult":
        await require_gateway(mesh)
        return await import_calendar(Door(mesh), user, character, content)

    settings = read_settings()
    with find_site(data, "calendar", settings) as site:
        result = run_mesh(site, settings, work)
    if json:
        print(result.model_dump_json())
    else:
        say(as_text(result))


@app.command()
def link(
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    public_url: options.PublicUrl = None,
    revoke: Annotated[bool, typer.Option("--revoke", help="End all addresses so far.")] = False,
) -> None:
    """Print an address to subscribe to, with a new key that can only read the calendar."""
    from novaberg.serving import check_public_url
    from novaberg_gateway.ical import keys
    from novaberg_gateway.store import site

    async def new_link(door: "Door") -> str:
        url = public_url or await site.served_url(door.db) or DEFAULT_URL
        return await keys.new_link(door.db, await door.address(user, character), url)

    async def revoke_links(door: "Door") -> int:
        address = await door.address(await door.accounts.existing(user), character)
        return await keys.revoke_links(door.db, address)

    check_public_url(public_url)
    if revoke:
        say(f"Calendar addresses revoked: {with_door(data, revoke_links)}.")
    else:
        say(with_door(data, new_link))
        notice("Whoever has this address can read the calendar. `--revoke` ends that.")


def as_text(result: "ImportResult") -> str:
    lines = [
        f"{len(result.added)} added, {len(result.changed)} changed, {len(result.removed)} removed, "
        f"{result.unchanged} unchanged, {len(result.skipped)} skipped."
    ]
    written = {"Added": result.added, "Changed": result.changed, "Removed": result.removed}
    for verb, entries in written.items():
        lines += [f"{verb}: {entry.start}  {entry.title!r}" for entry in entries[:LINES_SHOWN]]
        if len(entries) > LINES_SHOWN:
            lines.append(f"{verb}: {len(entries) - LINES_SHOWN} more, which --json lists")
    for verb, remarks in {"Adjusted": result.adjusted, "Skipped": result.skipped}.items():
        lines += [f"{verb}: {each.title or each.uid!r}: {each.reason}" for each in remarks]
    return "\n".join(lines)
