"""What she says of an undo."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from novaberg_contracts.conversation import Language
from novaberg_contracts.writes import Undone, Write
from novaberg_sachlage.domain.turn import Turn

WORDING: dict[str, dict[str, str]] = {
    language: tomllib.loads((files(__package__) / name).read_text("utf-8"))
    for language, name in (("de", "wording.toml"), ("en", "wording.en.toml"))
}
_MOST_QUOTED = 4


def quoted(writes: Sequence[Write], language: Language) -> str:
    texts = (write.text.replace("„", "‚").replace("“", "‘") for write in writes[:_MOST_QUOTED])
    was = ", ".join(f"„{text}“" for text in texts)
    return WORDING[language]["weitere"].format(was=was) if writes[_MOST_QUOTED:] else was


def reported(turn: Turn, reports: Sequence[Undone], failed: Sequence[str]) -> Turn:
    """`failed` are the services that did not confirm it."""
    undone = [write for report in reports for write in report.undone]
    left = [write for report in reports for write in report.left]
    changed = [write for write in left if write.zustand == "ueberholt"]
    said = [
        WORDING[turn.language][key].format(was=quoted(writes, turn.language))
        for key, writes in (("zurueckgenommen", undone), ("ueberholt", changed))
        if writes
    ]
    if not (said or failed):
        said = [WORDING[turn.language]["schon" if left else "nichts"]]
    if undone:
        ausgang = "teilweise" if changed else "ganz"
    else:
        ausgang = "ueberholt" if changed else "nichts"
    turn = turn.without(*failed).with_results(unbestaetigt=bool(failed))
    return turn.with_results(zurueckgenommen=ausgang, bilanz=" ".join(said))
