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
    drop: Annotated[
        bool, typer.Option("--drop", help="Also delete rows that the log does not give.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Project the event log anew, and mend tables that differ."""
    from novaberg.history.access import with_log
    from novaberg.history.upkeep import rebuild_all

    results = with_log(
        data,
        "rebuild",
        lambda door, bars: rebuild_all(door, check=check, drop=drop, bars=bars),
        quiesces=True,
    )
    events = sum(result.events for result in results)
    differences = {f"{r.service}.{table}": n for r in results for table, n in r.differences.items()}
    dropped = {f"{r.service}.{table}": n for r in results for table, n in r.dropped.items()}
    if json:
        say(dumps({"events": events, "differences": differences, "dropped": dropped}))
    if dropped and (check or not drop):
        raise CommandError(
            f"These differ from the log: {_named(differences)}. Nothing was changed, as the tables "
            f"hold more than the log: {_named(dropped)}. If the log is damaged, restore a backup. "
            "To give those rows up, run `novaberg rebuild --drop`."
        )
    if check and differences:
        raise CommandError(
            f"These differ from the log: {_named(differences)}. "
            "Run `novaberg rebuild` to make them follow it."
        )
    if not json:
        mended = f"Mended {_named(differences)}." if differences else "Nothing differs."
        say(f"Projected {events} events. {mended}")


def _named(rows: dict[str, int]) -> str:
    return ", ".join(f"{table} ({count} rows)" for table, count in rows.items())
