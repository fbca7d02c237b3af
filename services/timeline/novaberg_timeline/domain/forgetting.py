"""Taking back what forgotten turns did to an entry."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from novaberg_contracts.fakten import FactsWritten
from novaberg_contracts.timeline import Entry
from novaberg_timeline.domain.people import person_key, person_of
from novaberg_timeline.domain.versions import Write, revised


@dataclass(frozen=True)
class Version:
    turn: int
    entry: Entry


def forgotten_people(written: FactsWritten) -> set[str]:
    """The keys of those of whom the user said "vergiss alles über …"."""
    return {
        person_key(person_of(result.tripel.subjekt))
        for result in written.ergebnisse
        if (result.tripel.modus, result.tripel.beziehung) == ("vergessen", "*")
        and result.ausgang != "mehrdeutig"
    }


def forget(entry: Entry, history: Sequence[Version], turns: Collection[int]) -> Write:
    """An entry that began in one of the turns goes; one that they changed is as it was before."""
    kept = [version for version in history if version.turn not in turns]
    if kept and history[0].turn not in turns:
        before = kept[-1].entry.model_copy(update={"version": entry.version})
        return Write("vergessen", revised(before, personen=entry.personen), tuple(turns))
    blank = revised(entry, zustand="geloescht", titel="", details=None, personen=(), art=None)
    return Write("vergessen", blank, tuple(version.turn for version in history))
