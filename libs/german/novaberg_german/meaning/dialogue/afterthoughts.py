"""Messages that only make sense with the one before: "merk dir das", "doch erst im Juli"."""

from collections.abc import Callable, Iterator

from novaberg_contracts.derivation import Derivation
from novaberg_contracts.triples import Candidate
from novaberg_german.meaning.belief.stance import memory_request, points_back
from novaberg_german.meaning.cues import wording
from novaberg_german.meaning.stating.corrections import as_candidates, struck
from novaberg_german.meaning.stating.events import calls_off
from novaberg_german.syntax.clauses import Clause, Phrase
from novaberg_german.times import find_times

_LONGEST = 12
"""An afterthought is short."""
_RETIMING = frozenset({None, "meinen", "sein", "werden", "verschieben", "stehen", "feststehen"})
_DATES = frozenset({"Datum", "Termin"})


def forgets_last(clauses: list[Clause]) -> bool:
    """ "Vergiss das". "Vergiss es" only gives up, and "lösch das" is for a list or the calendar."""
    for index, clause in enumerate(clauses):
        if memory_request(clause) != "forget" or clause.predicate != "vergessen":
            continue
        words, rest = wording(clause), wording(*clauses[index + 1 : index + 2])
        just_said = rest.holds(("gerade", "eben")) and rest.holds(
            ("gesagt", "geschrieben", "erzählt")
        )
        bare = points_back(clause) and not clause.prepositionals and not rest.holds(("dass", "was"))
        if (
            just_said
            or words.holds(("letzte", "letzten"))
            or (bare and words.holds(("das", "wieder")))
        ):
            return True
    return False


def afterthoughts(
    derivation: Derivation, clauses: list[Clause], text: str, previous: Callable[[], Derivation]
) -> Derivation:
    """`previous` reads the message before again."""
    settled = derivation.antwort or derivation.fragen or derivation.umbinden
    if settled or len(wording(*clauses).words) > _LONGEST:
        return derivation
    meant = [objekt.mention for objekt in derivation.objekte if objekt.klasse == "person"]
    clarifies = meant and any(clause.predicate == "meinen" for clause in clauses)
    if clarifies and (before := previous()).fragen and not before.kandidaten:
        fragen = tuple(q.model_copy(update={"subjekt": meant[-1]}) for q in before.fragen)
        return derivation.model_copy(update={"fragen": fragen, "kandidaten": ()})
    found = () if derivation.kandidaten else tuple(_revisited(clauses, text, previous))
    return derivation.model_copy(update={"kandidaten": found}) if found else derivation


def _revisited(
    clauses: list[Clause], text: str, previous: Callable[[], Derivation]
) -> Iterator[Candidate]:
    """What the message before stated: now to be kept, taken back, or given another time."""
    only_joke = all(clause.predicate in {None, "sein", "lügen"} for clause in clauses)
    if any(memory_request(clause) == "remember" and points_back(clause) for clause in clauses):
        # In "er wohnt in Ulm, merk dir das", it is this message that is to be kept.
        is_own = any(p.kind == "name" for clause in clauses for p in clause.prepositionals)
        kept = () if is_own else previous().kandidaten
        yield from (c.model_copy(update={"bitte": "merken"}) for c in kept)
    elif only_joke and wording(*clauses).has("stance.confessions"):
        triples = struck([t for candidate in previous().kandidaten for t in candidate.tripel])
        yield from as_candidates(triples, text, "korrigieren")
    elif not _things(clauses) and any(map(_calls_it_off, clauses)):
        yield from (_called_off(c, text) for c in previous().kandidaten if c.kuenftig)
    elif _only_says_when(clauses) and (spans := find_times(text, loose=True)):
        time = text[spans[0].start : spans[0].end]
        yield from (_retimed(c, time, text) for c in previous().kandidaten if c.ereignis)


def _things(clauses: list[Clause]) -> list[Phrase]:
    """What the clauses speak of, besides a date."""
    phrases = (p for clause in clauses for p in (clause.subject, *clause.objects) if p)
    return [p for p in phrases if p.kind in {"noun", "name"} and p.head not in _DATES]


def _calls_it_off(clause: Clause) -> bool:
    """ "Daraus wird nichts", "das hat sich erledigt"."""
    impersonal = clause.subject is not None and clause.subject.head in {"das", "es", "der"}
    dated = clause.times or wording(clause).has("memory.passing")
    return impersonal and calls_off(clause) and not (dated or clause.question)


def _called_off(candidate: Candidate, text: str) -> Candidate:
    off = {"abgesagt": True, "zeitausdruck": None}
    event = candidate.ereignis and candidate.ereignis.model_copy(update=off)
    update = {"ereignis": event, "zeitausdruck": None, "tripel": (), "kuenftig": False}
    return candidate.model_copy(update=update | {"belege": (text, *candidate.belege)})


def _only_says_when(clauses: list[Clause]) -> bool:
    plain = all(c.predicate in _RETIMING and not c.question for c in clauses)
    plain &= not _things(clauses)
    bare = all(c.predicate is None for c in clauses)
    return (
        plain
        and (bare or wording(*clauses).has("memory.retiming"))
        and any(c.times for c in clauses)
    )


def _retimed(candidate: Candidate, time: str, text: str) -> Candidate:
    event = candidate.ereignis and candidate.ereignis.model_copy(update={"zeitausdruck": time})
    update = {"ereignis": event, "zeitausdruck": time, "belege": (text, *candidate.belege)}
    return candidate.model_copy(update=update)
