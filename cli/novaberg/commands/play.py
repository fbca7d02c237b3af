from pathlib import Path
from typing import Annotated

import typer

from novaberg import options


def play(
    script: Annotated[Path, typer.Argument(help="A .txt or .jsonl file.")],
    # No variable sets this one: a script must reach a real memory only when that is asked for.
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use and keep this data folder.")
    ] = None,
    user: options.User = options.DEFAULT_USER,
    character: options.Character = options.DEFAULT_CHARACTER,
    llm: options.Llm = None,
    model: options.Model = None,
    llm_reads: options.LlmReads = False,
    parallel: Annotated[int, typer.Option(min=1, help="How many pairs play side by side.")] = 2,
    json: options.Json = False,
) -> None:
    """Send a written conversation through the mesh.

    Without --data, it runs on throw-away servers.
    """
    from novaberg.script.playing import check_as_first_words, play_script
    from novaberg.script.printing import Printer
    from novaberg.script.reading import read_script
    from novaberg.session import in_folder, run_mesh, thrown_away
    from novaberg.settings import read_settings

    settings = read_settings(llm, model, llm_reads)
    lines = read_script(script, user, character, settings.characters)
    if data is None:
        check_as_first_words(lines)
    printer = Printer(lines, settings.characters, json=json)
    with in_folder(data, "play", share=False) if data else thrown_away() as site:
        run_mesh(site, settings, lambda mesh: play_script(mesh, lines, parallel, printer.show))
