"""Finds the signal words and phrases of `data/cues.toml` in clauses."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import dropwhile

from novaberg_german.meaning.tables import table
from novaberg_german.syntax.clauses import Clause

_CUES = table("cues")


def _entries(listing: str) -> frozenset[str]:
    return frozenset(filter(None, map(str.strip, listing.replace("\n", ",").split(","))))


@cache
def cue_list(name: str) -> frozenset[str]:
    """A list by its section and key: "stance.hedges"."""
    section, key = name.split(".")
    return _entries(_CUES[section][key])


def cue_pattern(*names: str) -> re.Pattern[str]:
    """Lists of regular expressions as one."""
    return re.compile("|".join(sorted(cue for n in names for cue in cue_list(n))), re.IGNORECASE)


ORDINALS = tuple(map(_entries, _CUES["answers"]["ordinals"]))


class Wording:
    """Some clauses' words in standard spelling, without their commas."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = [word.lower() for word in words if word != ","]
        line = " ".join(self.words)
        self._line = f" {line} \n {line.rstrip(' .!:')} $ "
        self._found: dict[str, bool] = {}

    def without_leading(self, skipped: frozenset[str]) -> "Wording":
        return Wording(dropwhile(skipped.__contains__, self.words))

    def has(self, name: str) -> bool:
        if name not in self._found:
            self._found[name] = self.holds(cue_list(name))
        return self._found[name]

    def holds(self, phrases: Iterable[str]) -> bool:
        return any(f" {p} " in self._line for p in filter(self._line.__contains__, phrases))

    def opening(self, name: str) -> str:
        """The longest entry of the list that the words begin with."""
        found = (cue for cue in cue_list(name) if self._line.startswith(f" {cue} "))
        return max(found, key=len, default="")


def wording(*clauses: Clause) -> Wording:
    return Wording(word.text for clause in clauses for word in clause.words)
