import sys
from typing import Annotated

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import say


def erase(
    user: options.User,
    data: options.Data = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Remove a user from the event log and from every table, for good."""
    from novaberg.history.access import with_log
    from novaberg.history.upkeep import erase_user

    if not (yes or (sys.stdin.isatty() and typer.confirm(f"Erase {user!r} for good?", err=True))):
        raise CommandError("Nothing was erased. Confirm at a terminal, or add --yes.")
    removed = with_log(
        data, "erase", lambda door, bars: erase_user(door, user, bars), quiesces=True
    )
    say(f"Erased {user}, with {removed} events.")
