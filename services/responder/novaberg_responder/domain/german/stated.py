"""What the user has just said, told back as clauses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from novaberg_contracts.triples import Triple
from novaberg_responder.domain.german.clauses import Clause, clause
from novaberg_responder.domain.german.nouns import listed
from novaberg_responder.domain.german.people import introduce
from novaberg_responder.domain.german.statements import following_names, linked, word_for
from novaberg_responder.domain.phrasebook import table

MOST_CLAUSES = 3


def retell(triples: Iterable[Triple]) -> list[Clause]:
    """One clause for each subject and relation."""
    groups: dict[object, list[Triple]] = {}
    for triple in filter(_says_something, triples):
        key = (introduce(triple.subjekt), triple.beziehung, _word(triple), triple.modus)
        groups.setdefault(key, []).append(triple)
    clauses = list(dict.fromkeys(map(_clause, groups.values())))
    # "Deine Tante Ida wohnt in Ulm" has said what she is called.
    subjects = {told.wer for told in clauses}
    news = [told for told in clauses if f"{told.wer} {told.rest}" not in subjects]
    return following_names(news)[:MOST_CLAUSES]


def chained(clauses: Sequence[Clause], first: str) -> str:
    """`first` is the first clause in the word order that its sentence needs."""
    subjects = [told.wer for told in clauses]
    rest = zip(clauses[1:], subjects, strict=False)
    return listed([first, *(c.predicate if c.wer == before else c.main for c, before in rest)])


def subordinated(clauses: Sequence[Clause]) -> str:
    pairs = zip(clauses, ["", *(told.wer for told in clauses)], strict=False)
    return listed((replace(c, wer="") if c.wer == before else c).subordinate for c, before in pairs)


def _says_something(triple: Triple) -> bool:
    subjekt = triple.subjekt
    if not (triple.objekt or triple.wert) or triple.beziehung not in table("relations"):
        return False
    if triple.beziehung == "ist_ein" and subjekt.link:
        return triple.wert not in (subjekt.link.wort, subjekt.link.rolle)
    return not (triple.beziehung == "heisst" and subjekt.name == triple.wert and not subjekt.link)


def _word(triple: Triple) -> str:
    if triple.objekt is None or triple.objekt.selbst or triple.modus in ("frueher", "ende"):
        return ""
    return word_for(triple.subjekt, triple.beziehung, triple.objekt, triple.rolle)


def _clause(group: Sequence[Triple]) -> Clause:
    first = group[0]
    subjekt, past = first.subjekt, first.modus == "frueher"
    if word := _word(first):
        others = [triple.objekt for triple in group if triple.objekt]
        return linked(subjekt, first.beziehung, word, others)[0]
    if first.beziehung == "heisst" and subjekt.link:
        subjekt = subjekt.model_copy(update={"name": None})
    told = clause([subjekt], first.beziehung, [t.objekt or t.wert or "" for t in group], past=past)
    return replace(told, wer=introduce(subjekt), adverb="früher" if past else "")
