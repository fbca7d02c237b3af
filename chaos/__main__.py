"""The command behind `make chaos`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from chaos.faults import KINDS
from chaos.plan import Plan
from chaos.run import run


def main(
    turns: Annotated[int, typer.Option(min=1)] = Plan.turns,
    pairs: Annotated[int, typer.Option(min=1)] = Plan.pairs,
    faults: Annotated[int, typer.Option(min=0)] = Plan.faults,
    seed: int = Plan.seed,
    seconds: Annotated[float, typer.Option(min=0, help="Of a pause or a hang.")] = Plan.seconds,
    replicas: Annotated[int, typer.Option(min=1)] = Plan.replicas,
    compact: Annotated[bool, typer.Option(help="Two processes a replica, not nine.")] = False,
    inbox: Annotated[bool, typer.Option(help="Without it, the checks must fail.")] = True,
    only: Annotated[list[str] | None, typer.Option(help=", ".join(KINDS))] = None,
    logs: Annotated[Path, typer.Option(help="For the processes' logs.")] = Path("build/chaos"),
) -> None:
    """Talk to a cluster while faults hit it. Exit with 1 if its history breaks a rule."""
    if unknown := set(only or ()) - KINDS.keys():
        raise typer.BadParameter(f"there is no fault {min(unknown)!r}; use {', '.join(KINDS)}")
    plan = Plan(
        turns, pairs, faults, seed, seconds, replicas, compact, inbox, only=tuple(only or ())
    )
    with tempfile.TemporaryDirectory(prefix="novaberg-chaos-") as data:
        outcome = uvloop.run(run(plan, Path(data), logs))
    for name, figure in outcome.figures.items():
        print(f"{figure:>8}  {name}")
    for violation in outcome.violations:
        print(violation)
    print(f"{len(outcome.violations)} violations. The logs are in {logs}.")
    raise typer.Exit(bool(outcome.violations))


typer.run(main)
