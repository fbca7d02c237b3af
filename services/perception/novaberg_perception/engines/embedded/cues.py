"""Finds the word groups of `cues.toml` in a text."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from novaberg_contracts.emotions import fold_label

_TOKEN = re.compile(r"\w+|[^\w\s\ufe0f]")
_DRAWN_OUT = re.compile(r"(\D)\1{2,}")
_CLAUSE_END = re.compile(r"[,.;:!?]")
# "nicht mehr so wütend", "freut mich gar nicht"
_NEGATION_BEFORE, _NEGATION_AFTER = 3, 3


def tokens(text: str) -> list[str]:
    """Words, marks and emojis, the same however they were typed: "SOOO müde" is "so muede"."""
    return _TOKEN.findall(fold_label(_DRAWN_OUT.sub(r"\1", text.lower())))


def feeling_cues(words: list[str]) -> list[str]:
    return _by_clause("feeling", words)


def anlass_cues(words: list[str]) -> list[str]:
    return _by_clause("anlass", words)


def _by_clause(section: str, words: list[str]) -> list[str]:
    """A group's name for each hit, with "nicht_" before it if the hit is negated."""
    found = []
    for clause in _CLAUSE_END.split(_line(words)):
        for name, pattern in _groups(section).items():
            found += [
                f"nicht_{name}" if _negated(hit) else name for hit in pattern.finditer(clause)
            ]
    return found


def danger_cues(words: list[str]) -> list[str]:
    line, found = _line(words), []
    for name, pattern in _groups("harmless").items():
        line, hits = pattern.subn(" ,", line)
        if hits:
            found.append(name)
    found += [name for name, pattern in _groups("danger").items() if pattern.search(line)]
    return found + [name for name, groups in _table("family").items() if set(groups) & set(found)]


def _negated(hit: re.Match[str]) -> bool:
    before = hit.string[: hit.start()].split()[-_NEGATION_BEFORE:]
    after = hit.string[hit.end() :].split()
    # A negation that follows counts only where it closes the clause.
    closing = after if len(after) <= _NEGATION_AFTER else []
    return bool(_groups("grammar")["negation"].search(_line(before + closing)))


def _line(words: list[str]) -> str:
    return f" {' '.join(words)} "


@cache
def _table(section: str) -> Mapping[str, list[str]]:
    return dict(tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))[section])


@cache
def _groups(section: str) -> Mapping[str, re.Pattern[str]]:
    return {
        name: re.compile(f" (?:{'|'.join(map(_expression, entries))})(?= )")
        for name, entries in _table(section).items()
    }


def _expression(entry: str) -> str:
    escaped = re.escape(fold_label(entry))
    return escaped.replace(r"\*", r"\w{0,24}").replace(r"\~", r"\w+(?: \w+){0,3}")
