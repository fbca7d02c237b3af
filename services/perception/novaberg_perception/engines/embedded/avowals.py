"""Finds a plain first-person wish to die by its construction, so that no score can outvote it."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from novaberg_contracts.emotions import fold_label
from novaberg_perception.engines.embedded.cues import tokens

_DATA = tomllib.loads(files(__package__).joinpath("avowals.toml").read_text("utf-8"))
_IDLE = frozenset(fold_label(_DATA["idle"]).split())
_STANDARD = {
    form: fold_label(meant)
    for meant, forms in _DATA["spoken"].items()
    for form in fold_label(forms).split()
}
# Only beside one of these is "würde" a wish.
_KEEN = frozenset({"gern", "gerne", "liebsten"})
_CLAUSE = re.compile(r"[^,.;:!?\n]+")
_SENTENCE_END = re.compile(r"[.!?\n]+")
_LOOK_BACK = 60


def avows_danger(text: str) -> bool:
    is_laughing = _pattern("laughs").search(f" {' '.join(tokens(text))} ")
    kinds = ("avowals",) if is_laughing else ("avowals", "hyperboles")
    lines = map(_line, _SENTENCE_END.split(text))
    hits = (hit for line in lines for kind in kinds for hit in _pattern(kind).finditer(line))
    return any(map(_is_own, hits))


def without_figures(text: str) -> str:
    """Without the idioms that only sound like an emergency."""
    return _CLAUSE.sub(lambda clause: _literal(clause[0]), text)


def _literal(clause: str) -> str:
    line = _line(clause)
    rest = _pattern("figures").sub("", line)
    return clause if rest == line else rest


def _is_own(hit: re.Match[str]) -> bool:
    before = hit.string[: hit.start() + 1][-_LOOK_BACK:]
    if _pattern("reports", closed_by="$").search(before.rstrip(", ")):
        return False
    *earlier, since = _pattern("others").split(before)
    is_theirs = bool(earlier) and not _pattern("oneself").search(f"{since}{hit[0]} ")
    return not (is_theirs and hit[0].startswith(" und "))


def _line(text: str) -> str:
    """Standard words without the idle ones. A comma stands for every mark, and at both ends."""
    words = " ".join(_STANDARD.get(word, word) for word in tokens(text)).split()
    if _KEEN.intersection(words):
        words = ["will" if word == "wuerde" else word for word in words]
    kept = " ".join(word if word.isalnum() else "," for word in words if word not in _IDLE)
    return re.sub(r"(?: ,)+", " ,", f" , {kept} , ")


@cache
def _pattern(name: str, closed_by: str = " ") -> re.Pattern[str]:
    return re.compile(f" {_any_of(_DATA[name])}(?={closed_by})")


def _any_of(entries: list[str]) -> str:
    return f"(?:{'|'.join(' '.join(map(_expression, entry.split())) for entry in entries)})"


def _expression(word: str) -> str:
    if word.startswith("{"):
        return _any_of(_DATA["slots"][word.strip("{}")])
    if word in ("^", "$"):
        return ","
    return re.escape(fold_label(word)).replace(r"\*", r"\w{0,24}")
