from typing import TYPE_CHECKING, Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say

if TYPE_CHECKING:
    from novaberg_contracts.report import Holdings
    from novaberg_mesh import Mesh

KEEPERS = ("fakten", "timeline", "auftraege")


def show(
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="As of this speaking time (ISO 8601).")
    ] = None,
    json: options.Json = False,
) -> None:
    """Print what a pair holds: facts, calendar, notes and rules."""
    from zoneinfo import ZoneInfo

    from novaberg.history.erasing import without_forgotten
    from novaberg.offline import door_without_turns
    from novaberg.script.clock import instant
    from novaberg.script.reading import parse_time
    from novaberg.session import find_site, load_services, run_mesh
    from novaberg.settings import read_settings
    from novaberg_gateway.reports import read_holdings
    from novaberg_gateway.store.addresses import Address
    from novaberg_mesh.history.past import as_of

    try:
        time = None if at is None else parse_time(at)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--at") from None

    async def read(mesh: "Mesh") -> "Holdings":
        door = await door_without_turns(mesh, site)
        known = await door.whereabouts(user, character)
        moment = time and instant(time, ZoneInfo(known.zone))
        if moment and known.pair and known.clock and moment < known.clock:
            then = as_of(mesh, load_services(KEEPERS), known.pair, moment)
            async with without_forgotten(door), then as past:
                return await read_holdings(
                    past, Address(user, character, known.pair), moment, known.zone
                )
        return await door.holdings(user, character, moment)

    settings = read_settings()
    with find_site(data, "show", settings, share=False) as site:
        holdings = run_mesh(site, settings, read, services=KEEPERS if site.ours else ())
    if holdings.unavailable:
        raise CommandError(
            f"No answer from {', '.join(holdings.unavailable)}. `novaberg doctor` may say why."
        )
    if json:
        print(holdings.model_dump_json())
    else:
        say(as_text(holdings) or f"Nothing is held for {user} and {character}.")


def as_text(holdings: "Holdings") -> str:
    sections = {
        "Facts": [
            f"{fact.subjekt} {fact.beziehung} {fact.objekt}"
            + ("" if fact.zustand == "gilt" else f" ({fact.zustand})")
            for fact in holdings.facts or ()
            if fact.beziehung != "typ"
        ],
        "Calendar": [
            f"{' to '.join(filter(None, (entry.start, entry.ende)))}  {entry.titel}"
            f" ({', '.join((entry.typ, *entry.personen))})"
            for entry in holdings.timeline or ()
        ],
        "Notes": [f"{note.name}\n{note.inhalt}" for note in holdings.notizen or ()],
        "Rules": list(holdings.direktiven or ()),
    }
    return "\n\n".join(
        "\n".join([title, *("  " + line.replace("\n", "\n    ") for line in lines)])
        for title, lines in sections.items()
        if lines
    )
