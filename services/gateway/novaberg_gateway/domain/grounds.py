"""Says in plain German why a reply came out as it did."""

import tomllib
from importlib.resources import files

from novaberg_contracts.gateway import Replied

_WORDING = tomllib.loads((files(__package__) / "grounds.toml").read_text("utf-8"))
FORGOTTEN: str = _WORDING["other"]["forgotten"]


def in_words(
    replied: Replied | None, *, is_message: bool, has_learnt: bool, has_refused: bool
) -> tuple[str, ...]:
    """One sentence for each ground, the main one first. There is always one."""
    other = _WORDING["other"]
    if replied is None:
        return (other["unanswered"],)
    reply = replied.reply
    if "responder" in replied.failed and is_message:
        return (other["no_reply"],)
    told = "learnt" if has_learnt else "refused" if has_refused else "heard"
    said = [
        _WORDING["erzaehlt"][told] if ground == "erzaehlt" else _WORDING["grounds"][ground]
        for ground in reply.gruende
    ]
    if reply.frage:
        said.append(_WORDING["frage"][reply.frage.art])
    if reply.erinnert:
        said.append(other["late" if any(r.verspaetet for r in reply.erinnert) else "reminder"])
    if reply.follow_up:
        said.append(other["follow_up"])
    if not said and is_message:
        # A reply of the first release has no grounds.
        said.append(_WORDING["grounds"]["fakt"] if reply.zitiert else other["unrecorded"])
    return tuple(said) or (other["unprompted"],)
