"""What she says of an undo."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from novaberg_contracts.writes import Undone, Write
from novaberg_sachlage.domain.turn import Turn

WORDING: dict[str, str] = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))
_MOST_QUOTED = 4


def quoted(writes: Sequence[Write]) -> str:
    texts = (write.text.replace("„", "‚").replace("“", "‘") for write in writes[:_MOST_QUOTED])
    was = ", ".join(f"„{text}“" for text in texts)
    return WORDING["weitere"].format(was=was) if writes[_MOST_QUOTED:] else was


def reported(turn: Turn, reports: Sequence[Undone], failed: Sequence[str]) -> Turn:
    """`failed` are the services that did not confirm it."""
    undone = [write for report in reports for write in report.undone]
    left = [write for report in reports for write in report.left]
    changed = [write for write in left if write.zustand == "ueberholt"]
    said = [
        WORDING[key].format(was=quoted(writes))
        for key, writes in (("zurueckgenommen", undone), ("ueberholt", changed))
        if writes
    ]
    if not (said or failed):
        said = [WORDING["schon" if left else "nichts"]]
    if undone:
        ausgang = "teilweise" if changed else "ganz"
    else:
        ausgang = "ueberholt" if changed else "nichts"
    turn = turn.without(*failed).with_results(unbestaetigt=bool(failed))
    return turn.with_results(zurueckgenommen=ausgang, bilanz=" ".join(said))
