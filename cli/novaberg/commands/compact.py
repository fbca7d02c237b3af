from json import dumps
from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say


def compact(
    data: options.Data = None,
    watch: Annotated[
        bool,
        typer.Option(
            "--watch",
            help="Go on doing so on your own servers, as `up` does, "
            "and export and erase for the page Konto.",
        ),
    ] = False,
    json: options.Json = False,
) -> None:
    """Erase what was forgotten, and prune the working events that have expired."""
    from dataclasses import asdict

    from novaberg.history import compacting
    from novaberg.history.access import with_log
    from novaberg.settings import read_settings

    if watch and (data or not read_settings().nats_url):
        raise typer.BadParameter("--watch is for servers of your own; `up` does it for a folder")
    if watch:
        return with_log(data, "compact", lambda door, _: compacting.watch(door))
    done = with_log(data, "compact", compacting.compact, erases=True)
    say(
        dumps(asdict(done))
        if json
        else f"Removed {done.removed} events, and erased what {done.erased} pairs had forgotten."
    )
    if done.waiting:
        raise CommandError(
            f"What {done.waiting} pairs had forgotten is not erased yet, as a service or a "
            "transaction is still at work on it. Start every service, and run this again."
        )
    return None
