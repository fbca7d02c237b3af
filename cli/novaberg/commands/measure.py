from json import dumps
from typing import TYPE_CHECKING, Any

from novaberg import options
from novaberg.terminal import say

if TYPE_CHECKING:
    from novaberg.history.progress import Bars
    from novaberg_gateway.door import Door


def measure(
    data: options.Data = None,
    user: options.OnlyUser = None,
    character: options.OnlyCharacter = None,
    json: options.Json = False,
) -> None:
    """Print the standing figures of the event log."""
    from novaberg.history.access import chosen_pairs, read_log
    from novaberg.history.figures import Figures
    from novaberg_mesh.history.reading import LogReader

    async def count(door: "Door", bars: "Bars") -> dict[str, Any]:
        figures = Figures()
        with LogReader(door.mesh.client, pairs=await chosen_pairs(door, user, character)) as log:
            async for envelope in log.events(bars("Measuring")):
                figures.add(envelope)
        return figures.summary()

    summary = read_log(data, "measure", count)
    say(dumps(summary) if json else as_text(summary))


def as_text(summary: dict[str, Any]) -> str:
    events, stages = summary.pop("events"), summary.pop("stages")
    if not events:
        return "The log is empty."
    by_sector = summary["emotions_by_sector"]
    summary["emotions_by_sector"] = {_named(int(key)): n for key, n in by_sector.items()}
    lines = [f"{events} events"]
    for name, counts in summary.items():
        total = sum(counts.values())
        lines += ["", name.replace("_", " ").capitalize() + ("" if total else ": none")]
        lines += [f"  {n:7} {n / total:6.1%}  {key}" for key, n in counts.items() if n]
    lines += ["", f"{'Time per stage':36}{'runs':>7}{'median':>11}{'99 %':>11}"]
    lines += [
        f"  {name:34}{t['runs']:7}{t['median_ms']:8.1f} ms{t['p99_ms']:8.1f} ms"
        for name, t in stages.items()
    ]
    return "\n".join(lines)


def _named(sector: int) -> str:
    from novaberg_contracts.emotions import EMOTIONS

    names = [name for name, emotion in EMOTIONS.items() if (emotion.sector or 0) == sector]
    return f"{sector} ({', '.join(names)})"
