from json import dumps
from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say


def rebuild(
    data: options.Data = None,
    check: Annotated[
        bool, typer.Option("--check", help="Only compare; exit 1 on a difference.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Project the event log anew, and mend tables that differ."""
    from novaberg.history.access import with_log
    from novaberg.history.upkeep import rebuild_all

    results = with_log(
        data, "rebuild", lambda door, bars: rebuild_all(door, check=check, bars=bars), quiesces=True
    )
    events = sum(result.events for result in results)
    differences = {f"{r.service}.{table}": n for r in results for table, n in r.differences.items()}
    named = ", ".join(f"{table} ({rows} rows)" for table, rows in differences.items())
    if json:
        say(dumps({"events": events, "differences": differences}))
    if check and differences:
        raise CommandError(
            f"These differ from the log: {named}. Run `novaberg rebuild` to make them follow it, "
            "but not after a power cut: the tables may then hold more than the log."
        )
    if not json:
        say(f"Projected {events} events. " + (f"Mended {named}." if named else "Nothing differs."))
