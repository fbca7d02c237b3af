import sys
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from novaberg import options
from novaberg.terminal import say


def export(data: options.Data = None, user: options.User = options.DEFAULT_USER) -> None:
    """Write all of a user's events to standard output, as JSON Lines."""
    from novaberg.history.access import with_log
    from novaberg.history.upkeep import export_user

    def write(line: str) -> None:
        sys.stdout.buffer.write(f"{line}\n".encode())

    with_log(data, "export", lambda door, bars: export_user(door, user, write, bars), quiesces=True)


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    data: options.Data = None,
    json: options.Json = False,
) -> None:
    """Read an export. The whole file is checked first, and known events are skipped."""
    from novaberg.history.access import with_log
    from novaberg.history.archive import Archive
    from novaberg.history.upkeep import import_user

    archive = Archive(file)
    new = with_log(
        data, "import", lambda door, bars: import_user(door, archive, bars), appends=True
    )
    result = {"user": archive.user, "imported": new, "known": archive.size - new}
    say(
        dumps(result)
        if json
        else "Imported {imported} events of {user}; {known} were known.".format(**result)
    )
