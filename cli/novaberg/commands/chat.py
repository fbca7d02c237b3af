from functools import partial
from typing import Annotated

import typer

from novaberg import options


def chat(
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    zone: Annotated[
        str | None,
        typer.Option(metavar="IANA", envvar="NOVABERG_ZONE", help="Your time zone; it is kept."),
    ] = None,
    llm: options.Llm = None,
    model: options.Model = None,
    llm_reads: options.LlmReads = False,
) -> None:
    """Talk in the terminal. Ctrl-D ends it."""
    from novaberg.conversation import converse
    from novaberg.history.compacting import compacting
    from novaberg.session import find_site, run_mesh
    from novaberg.settings import read_settings
    from novaberg_gateway.domain.checks import checked_character, checked_user, checked_zone

    settings = read_settings(llm, model, llm_reads)
    name = checked_character(character, settings.characters).name
    user, zone = checked_user(user), zone and checked_zone(zone)
    with find_site(data, "chat", settings) as site:
        work = partial(converse, user=user, character=character, name=name, zone=zone)
        run_mesh(site, settings, compacting(work) if site.ours else work)
