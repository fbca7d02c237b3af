from contextlib import nullcontext
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from novaberg import options
from novaberg.terminal import say

if TYPE_CHECKING:
    from novaberg.history.progress import Bars
    from novaberg_gateway.door import Door
    from novaberg_mesh.history.differences import Comparison

SHOWN_FIELDS = 24
SHOWN_TRANSITIONS = 5


def replay(
    service: Annotated[str, typer.Argument(metavar="SERVICE")],
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a number.")
    ] = None,
    list_names: Annotated[bool, typer.Option("--list", help="Print what --set takes.")] = False,
    engine: Annotated[
        Literal["embedded"] | None, typer.Option(help="Read every message anew.")
    ] = None,
    llm: options.Llm = None,
    model: options.Model = None,
    llm_reads: options.LlmReads = False,
    data: options.Data = None,
    user: options.OnlyUser = None,
    character: options.OnlyCharacter = None,
    json: options.Json = False,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Also write a page with plots."),
    ] = None,
) -> None:
    """Say what a service would do differently today.

    Its recorded inputs run through today's code and settings. Nothing is written.
    """
    from novaberg.history.access import chosen_pairs, read_log
    from novaberg.history.assignments import assigned, listed
    from novaberg.history.page import render_page
    from novaberg.local.ollama import with_model_server
    from novaberg.session import load_services
    from novaberg.settings import read_settings
    from novaberg_contracts.services import SERVICES
    from novaberg_mesh.history import replay as history
    from novaberg_models.chat import ModelClient

    if service not in SERVICES:
        raise typer.BadParameter(
            f"there is no service {service!r}; use one of {', '.join(SERVICES)}"
        )
    if engine and llm:
        raise typer.BadParameter("give either --engine embedded or --llm")
    if html and not html.parent.is_dir():
        raise typer.BadParameter(f"there is no folder {html.parent}", param_hint="--html")
    (replayed,) = load_services([service])
    tuning = assigned(replayed.tuned(), assignments or [])
    if list_names:
        return say("".join(f"{line}\n" for line in listed(tuning)), end="")
    settings = read_settings(llm, model, llm_reads) if llm or model or llm_reads else None

    async def run(door: "Door", bars: "Bars") -> "Comparison":
        pairs = await chosen_pairs(door, user, character)
        client = ModelClient(language_model) if language_model else None
        try:
            if client:
                await client.check()
            experiment = history.Experiment(tuning, reread=bool(engine or client), model=client)
            return await history.replay(door.mesh, replayed, experiment, pairs, bars("Replaying"))
        finally:
            if client:
                await client.aclose()

    with with_model_server(settings) if settings else nullcontext() as reached:
        language_model = reached.language_model if reached else None
        comparison = read_log(data, "replay", run)
    if html:
        title = " ".join(filter(None, ["Replay of", service, *(assignments or ()), engine, model]))
        html.write_text(render_page(title, comparison), "utf-8")
    return say(dumps(comparison.summary()) if json else as_text(comparison.summary()))


def as_text(summary: dict[str, Any]) -> str:
    left_out = " {expired} messages have expired or were forgotten, and are left out."
    left_out = left_out.format(**summary) if summary["expired"] else ""
    if not summary["turns"]:
        return f"The log holds no turn in which that service can be run again.{left_out}"
    lines = ["{changed} of {turns} turns changed.".format(**summary)]
    if summary["unanswered"]:
        lines[0] += " In {unanswered}, a request had no recorded answer.".format(**summary)
    lines.append(f"This covers the turns since {summary['since']}.{left_out}")
    for name, field in list(summary["fields"].items())[:SHOWN_FIELDS]:
        lines.append(f"{name}: {field['changed']} changed")
        if "mean_delta" in field:
            lines[-1] += ", {up} up, {down} down, mean {mean_delta:+.4g}".format(**field)
        transitions = list(field.get("transitions", {}).items())[:SHOWN_TRANSITIONS]
        lines += [f"  {n:5}  {text}" for text, n in transitions]
    if (more := len(summary["fields"]) - SHOWN_FIELDS) > 0:
        lines.append(f"{more} more fields changed; --json lists all.")
    return "\n".join(lines)
