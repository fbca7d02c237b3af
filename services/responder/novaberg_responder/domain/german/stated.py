"""What the user has just said, told back as clauses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from novaberg_contracts.triples import Triple
from novaberg_responder.domain.german.clauses import Clause, clause
from novaberg_responder.domain.german.nouns import listed
from novaberg_responder.domain.german.people import introduce
from novaberg_responder.domain.german.statements import following_names, linked, word_for
from novaberg_responder.domain.phrasebook import RELATION_WORDS, table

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
    return following_names(reduce(_merged, news, []))[:MOST_CLAUSES]


def _merged(before: list[Clause], told: Clause) -> list[Clause]:
    """ "Du studierst Jura" and "du studierst in Kiel" are one clause."""
    last = before[-1] if before else None
    is_same = last and replace(last, rest="") == replace(told, rest="")
    if last and is_same and told.verb.startswith(tuple(table("grammar")["verbindbar"])):
        return [*before[:-1], replace(last, rest=f"{last.rest} {told.rest}")]
    return [*before, told]


def chained(clauses: Sequence[Clause], first: str) -> str:
    """`first` is the first clause in the word order that its sentence needs."""
    parts = [first]
    for before, told in pairwise(clauses):
        if _share_verb(before, told):
            is_same_time = before.adverb.endswith(told.adverb)
            told = replace(told, verb="", adverb="" if is_same_time else told.adverb)
        parts.append(told.predicate if told.wer == before.wer else told.main)
    return listed(parts)


def subordinated(clauses: Sequence[Clause]) -> str:
    parts = list(clauses)
    for place, (before, told) in enumerate(pairwise(clauses)):
        if _share_verb(before, told):
            parts[place] = replace(parts[place], verb="")
        if told.wer == before.wer:
            parts[place + 1] = replace(told, wer="")
    return listed(told.subordinate for told in parts)


def _share_verb(one: Clause, other: Clause) -> bool:
    """Before a word of time it is said once: "wohnt in Ulm und ab Mai in Kiel"."""
    is_same = (one.wer, one.verb, one.sich) == (other.wer, other.verb, other.sich)
    return is_same and bool(other.adverb) and not one.sich


def _says_something(triple: Triple) -> bool:
    subjekt = triple.subjekt
    if not (triple.objekt or triple.wert) or triple.beziehung not in RELATION_WORDS:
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
