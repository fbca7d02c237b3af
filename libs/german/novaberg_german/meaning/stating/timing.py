"""The time words that belong to a clause. They are only quoted; the timeline reads them."""

from bisect import bisect_left
from dataclasses import dataclass

from novaberg_german.meaning.cues import wording
from novaberg_german.syntax.clauses import Clause
from novaberg_german.times import find_times

_NOW = ("ab jetzt", "ab sofort", "ab heute", "ab und")
_LATER = ("bald", "demnächst", "künftig", "zukünftig", "in zukunft")
_ONLY_DATES = frozenset({None, "sein", "losgehen", "kommen", "stattfinden", "gehen", "müssen"})


@dataclass(frozen=True)
class Timing:
    text: str | None = None
    ahead: bool = False
    """It says that something begins later: "ab Juni"."""
    contrasted: bool = False
    """"nicht im Mai, sondern im Juni": the negation is the old time's."""
    belege: tuple[str, ...] = ()


class Times:
    def __init__(self, text: str, clauses: list[Clause]) -> None:
        self._text, self._clauses = text, clauses
        self._spans = find_times(text)
        self._starts = [span.start for span in self._spans]

    def within(self, clause: Clause) -> list[str]:
        inside = self._spans[
            bisect_left(self._starts, clause.start) : bisect_left(self._starts, clause.end)
        ]
        own = {word.start for word in clause.words}
        return [self._text[span.start : span.end] for span in inside if span.start in own]

    def of(self, index: int) -> Timing:
        """The clause's own time, or that of a neighbour which says nothing but when."""
        clause = self._clauses[index]
        words = wording(clause)
        ahead = clause.tense == "future" or words.holds(_LATER)
        ahead |= any(
            t.preposition == "ab" for t in (*clause.times, *clause.prepositionals)
        ) and not words.holds(_NOW)
        found = [time for time in self.within(clause) if not time.lower().startswith("seit")]
        if len(found) > 1 and words.holds(
            ("sondern", "statt", "nicht", "verschoben", "verlegt", "vorgezogen")
        ):
            first = words.holds(("statt", "nicht")) and not words.holds(("sondern",))
            first &= self._text.lower().find(found[0].lower(), clause.start) < _position(
                clause, "statt", "nicht"
            )
            return Timing(found[0] if first else found[-1], ahead, contrasted=True)
        if found:
            return Timing(" ".join(found), ahead)
        for neighbour in (
            *self._clauses[index + 1 : index + 2],
            *self._clauses[max(index - 1, 0) : index],
        ):
            if _says_only_when(neighbour) and (found := self.within(neighbour)):
                return Timing(" ".join(found), ahead, belege=(neighbour.text,))
        return Timing(ahead=ahead)


def _position(clause: Clause, *words: str) -> int:
    return next((word.start for word in clause.words if word.text in words), clause.end)


def _says_only_when(clause: Clause) -> bool:
    bare = clause.predicate is None and not clause.objects
    bare |= clause.predicate == "werden" and wording(clause).holds(("tante", "onkel", "oma", "opa"))
    return not clause.question and (
        bare or (clause.predicate in _ONLY_DATES and wording(clause).has("memory.says_when"))
    )
