"""`novaberg contacts` and `novaberg history`."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated
from uuid import UUID

import typer

from novaberg import options
from novaberg.errors import CommandError
from novaberg.terminal import notice, say

if TYPE_CHECKING:
    from novaberg_contracts.fakten import Entity
    from novaberg_gateway.imports.importing import Importer
    from novaberg_gateway.imports.plan import Plan
    from novaberg_gateway.imports.report import ImportReport
    from novaberg_mesh import Mesh

NAMES_SHOWN = 10

contacts = typer.Typer(help="Start from the contacts that you have.")
history = typer.Typer(help="Start from what you wrote in ChatGPT or Open WebUI.")

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Preview = Annotated[bool, typer.Option("--preview", help="Only show what would be imported.")]
Which = Annotated[UUID | None, typer.Argument(help="The import's id. By default, the last one.")]


@contacts.command("import")
def import_contacts(
    file: Annotated[Path, typer.Argument(help="A vCard file (.vcf).")],
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    yes: Yes = False,
    preview: Preview = False,
    json: options.Json = False,
) -> None:
    """Read a contacts file. Reading it again adds only what is new."""
    from novaberg_gateway.imports.vcard_lines import MAX_CONTACTS_BYTES, cards_in

    with _opened(file) as opened:
        content = opened.read(MAX_CONTACTS_BYTES + 1)
    next(cards_in(content))

    async def work(importer: "Importer") -> None:
        plan = await importer.plan_contacts(content)
        if await _import(importer, plan, yes=yes, preview=preview, json=json) and not json:
            await _offer_merges(importer, asks=_may_ask(yes))

    _run(data, user, character, work)


@history.command("import")
def import_history(
    file: Annotated[Path, typer.Argument(help="The export, as .zip or .json.")],
    data: options.Data = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    yes: Yes = False,
    preview: Preview = False,
    json: options.Json = False,
) -> None:
    """Read your own messages from an export. Reading it again adds only what is new."""
    from novaberg_gateway.imports.chat_files import conversations_in

    async def work(importer: "Importer") -> None:
        plan = await importer.plan_history(opened)
        await _import(importer, plan, yes=yes, preview=preview, json=json)

    with _opened(file) as opened:
        # A wrong or oversized file is refused before any server starts.
        next(conversations_in(opened), None)
        _run(data, user, character, work)


def _add_undo(app: typer.Typer, *, of_contacts: bool) -> None:
    @app.command()
    def undo(
        which: Which = None,
        data: options.Data = None,
        user: options.User = options.DEFAULT_USER,
        character: options.Character = options.DEFAULT_CHARACTER,
        yes: Yes = False,
    ) -> None:
        """Remove all that an import brought. What you have told her since stays."""
        from novaberg.history.progress import bars
        from novaberg_gateway.store.imported import imports_of

        async def work(importer: "Importer") -> None:
            every = await imports_of(importer.door.db, importer.address.pair)
            own = (each for each in every if (each.quelle == "Kontakte") == of_contacts)
            if (meant := next((e for e in own if which in (None, e.id)), None)) is None:
                raise CommandError("There is no such import to undo.")
            what = f"{meant.done:,} {_things(meant.quelle)}, imported on {meant.at.astimezone():%F}"
            if _may_ask(yes) and not await _confirm(f"Remove {what}?", default=False):
                return
            with bars() as add:
                await importer.undo(meant.id, add("Undoing"))
            say(f"Removed {what}.")

        _run(data, user, character, work)


_add_undo(contacts, of_contacts=True)
_add_undo(history, of_contacts=False)


def as_text(report: "ImportReport") -> str:
    counts = [f"{report.new:,} new", f"{report.unchanged:,} imported before"]
    lines = []
    if report.quelle == "Kontakte":
        counts.insert(1, f"{report.changed:,} changed")
        lines = [f"Birthdays: {report.birthdays:,}. Anniversaries: {report.anniversaries:,}."]
    elif report.first and report.last:
        lines = [f"They date from {report.first.astimezone():%F} to {report.last.astimezone():%F}."]
    for skipped in report.skipped:
        names = ", ".join(map(repr, skipped.names[:NAMES_SHOWN]))
        more = ", …" if len(skipped.names) > NAMES_SHOWN else ""
        lines.append(f"Left out ({skipped.count:,}), as {skipped.reason}: {names}{more}")
    things = _things(report.quelle)
    return "\n".join((f"{things[0].upper()}{things[1:]}: {', '.join(counts)}.", *lines))


async def _import(
    importer: "Importer", plan: "Plan", *, yes: bool, preview: bool, json: bool
) -> bool:
    from novaberg.history.progress import bars

    report = plan.report
    if not json:
        say(as_text(report))
    elif _may_ask(yes) and not preview:
        notice(as_text(report))
    is_wanted = bool(plan.items) and not preview
    if is_wanted and (not _may_ask(yes) or await _confirm("Import them?", default=True)):
        with bars() as add:
            report = await importer.carry_out(plan, add("Importing"))
    command = "contacts" if report.quelle == "Kontakte" else "history"
    done = f"Imported. `novaberg {command} undo {report.id}` takes it back."
    say(report.model_dump_json() if json else done if report.id else "Nothing was imported.")
    return report.id is not None


async def _offer_merges(importer: "Importer", *, asks: bool) -> None:
    from novaberg_gateway.domain.edits import merging

    pairs = (await importer.lookalikes()).pairs
    while asks and pairs:
        first, *rest = pairs
        if await _confirm(
            f"Is {first.contact.anzeige!r} {_described(first.known)}?", default=False
        ):
            edit = merging(first.contact.id, first.known.id)
            await importer.door.settled(
                importer.address, await importer.door.send(importer.address, edit)
            )
            open_pairs = (await importer.lookalikes()).pairs
            say("They could not be merged." if first in open_pairs else "Merged.")
            rest = [pair for pair in rest if pair in open_pairs]
        pairs = tuple(rest)
    for pair in pairs[:NAMES_SHOWN]:
        say(f"{pair.contact.anzeige!r} may be {_described(pair.known)}.")
    if pairs:
        say(f"The web app offers to merge these, {len(pairs):,} in all, on its page Konto.")


def _described(known: "Entity") -> str:
    if known.selbst:
        return "your own card"
    role = f" ({known.link.wort})" if known.link else ""
    return f"the {known.anzeige!r}{role} whom she knows"


def _things(quelle: str) -> str:
    return "contacts" if quelle == "Kontakte" else f"messages from {quelle}"


def _may_ask(yes: bool) -> bool:
    return not yes and sys.stdin.isatty()


async def _confirm(question: str, *, default: bool) -> bool:
    from novaberg.keyboard import confirm

    return await confirm(question, default=default)


def _opened(file: Path) -> IO[bytes]:
    try:
        return file.open("rb")
    except OSError as error:
        raise CommandError(
            f"Cannot read {file}: {error.strerror}. Name the exported file."
        ) from None


def _run(
    data: Path | None, user: str, character: str, work: Callable[["Importer"], Awaitable[None]]
) -> None:
    from novaberg.session import find_site, require_gateway, run_mesh
    from novaberg.settings import read_settings
    from novaberg_gateway.door import Door
    from novaberg_gateway.imports.importing import Importer

    async def with_importer(mesh: "Mesh") -> None:
        await require_gateway(mesh)
        door = Door(mesh)
        await work(Importer(door, await door.address(user, character)))

    settings = read_settings()
    with find_site(data, "import", settings) as site:
        run_mesh(site, settings, with_importer)
