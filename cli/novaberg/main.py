"""The `novaberg` command."""

import sys

import typer

from novaberg.commands import (
    calendar,
    chat,
    compact,
    doctor,
    erase,
    imports,
    measure,
    migrate,
    play,
    read,
    rebuild,
    replay,
    run,
    show,
    trace,
    transfer,
    up,
    user,
)
from novaberg.errors import as_line, expected_errors
from novaberg.terminal import notice

app = typer.Typer(
    help="A self-hosted German-speaking companion that remembers exactly.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    up.up,
    run.run,
    migrate.migrate,
    chat.chat,
    play.play,
    show.show,
    measure.measure,
    read.read,
    trace.trace,
    replay.replay,
    rebuild.rebuild,
    transfer.export,
    transfer.import_,
    erase.erase,
    compact.compact,
    doctor.doctor,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(user.app, name="user")
app.add_typer(calendar.app, name="calendar")
app.add_typer(imports.contacts, name="contacts")
app.add_typer(imports.history, name="history")


def main() -> None:
    try:
        status = app(sys.argv[1:] or ["--help"], "novaberg", standalone_mode=False)
    except typer.TyperException as wrong:
        notice(f"{wrong.format_message().rstrip('.')}. Add --help to see the usage.")
        status = wrong.exit_code
    except typer.Abort as abort:
        if abort.__cause__:  # Typer takes any EOFError, also a damaged file's, for Ctrl-D.
            raise
        status = 130
    except expected_errors() as error:
        notice(as_line(error))
        status = 1
    sys.exit(status)
