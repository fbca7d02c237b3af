"""What she says went and stayed, and how she asks beforehand."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from importlib.resources import files
from uuid import UUID

from novaberg_contracts.conversation import Language
from novaberg_contracts.forgetting import Clue, Forgotten, Kept, Removal
from novaberg_contracts.forgetting_preview import LinesGoing
from novaberg_german.forgetting.pieces import GAP, tidied

WORDING = {
    language: tomllib.loads((files(__package__) / name).read_text("utf-8"))
    for language, name in (("de", "wording.toml"), ("en", "wording.en.toml"))
}
MOST_LISTED = 4
_SAMPLE = 80


@dataclass(frozen=True)
class Scope:
    """All that would go."""

    forgotten: Forgotten
    properties: tuple[UUID, ...] = ()
    clues: tuple[Clue, ...] = ()
    gone: Mapping[str, int] = field(default_factory=dict)
    stays: Mapping[str, int] = field(default_factory=dict)
    """Like `gone`, counts by the keys of the wording."""
    lines: tuple[LinesGoing, ...] = ()


def lines_of(thing: Kept, removal: Removal) -> LinesGoing:
    zeilen = tuple(thing.lines[place] for place in removal.zeilen)
    return LinesGoing(art=thing.art, titel=thing.lines[0], umfang=removal.umfang, zeilen=zeilen)


def counts(scope: Scope, spared: int, language: Language = "de") -> tuple[str, str]:
    """What goes, and what stays."""
    stays = {**scope.stays, "andere": spared}
    return _counted("gezaehlt", scope.gone, language), _counted("geblieben", stays, language)


def account(scope: Scope, spared: int, language: Language) -> str:
    said = zip(("weg", "bleibt"), counts(scope, spared, language), strict=True)
    return " ".join(WORDING[language][key].format(was=was) for key, was in said if was)


def sample(text: str, language: Language, day: datetime | None = None) -> str:
    text = " ".join(tidied(text).replace("„", "‚").replace("“", "‘").split())
    if len(text) > _SAMPLE:
        text = f"{text[:_SAMPLE].rsplit(' ', 1)[0]} {GAP}"
    return str(WORDING[language]["frage"]["zitat" if day else "ding"].format(text=text, tag=day))


def question(samples: Sequence[str], scope: Scope, language: Language, *, is_rest: bool) -> str:
    """It ends in a yes-or-no question, so that "Ja" means all that it has shown."""
    ask = WORDING[language]["frage"]
    extent = ask["umfang"].format(was=_counted("gezaehlt", scope.gone, language))
    is_much = sum(scope.gone.get(key, 0) for key in ("nachrichten", "stellen")) > 1
    last = ask["alles" if is_much or len(samples) > 1 else "das"]
    if len(samples) > 1:
        lines = (f"{place}. {text}" for place, text in enumerate(samples, 1))
        lead = ask["rest" if is_rest else "mehrere"]
        return "\n".join((lead, *lines, f"{extent} {ask['nummer']} {last}"))
    lead = f"{ask['rest']} {{probe}}" if is_rest else ask["viele" if is_much else "eins"]
    return f"{lead.format(probe=samples[0])} {extent} {last}"


def _counted(table: str, counts: Mapping[str, int], language: Language) -> str:
    words = WORDING[language]
    forms = words[table]
    parts = [forms[key][n > 1].format(n=n) for key in forms if (n := counts.get(key, 0))]
    *front, last = parts or [""]
    return str(words["und"].format(vorne=", ".join(front), hinten=last)) if front else last
