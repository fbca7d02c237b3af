"""Stored facts and stated triples as clauses, grouped and told from someone's side."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from novaberg_contracts.fakten import Entity, Fact
from novaberg_contracts.relations import RELATIONS
from novaberg_responder.domain.german.clauses import (
    Clause,
    Value,
    clause,
    conjugate,
    having,
    naming,
)
from novaberg_responder.domain.german.moments import bounded
from novaberg_responder.domain.german.nouns import known_gender, listed
from novaberg_responder.domain.german.people import (
    Someone,
    is_dead,
    owned,
    person_of,
    refer,
    same,
)
from novaberg_responder.domain.phrasebook import RELATION_WORDS


def tell(facts: Iterable[Fact], now: datetime, about: Sequence[Entity] = ()) -> list[Clause]:
    """One clause for each subject and relation, with a pending change beside the present."""
    groups: dict[object, list[Fact]] = {}
    for fact in (_facing(fact, about) for fact in facts if fact.beziehung != "typ"):
        key = (fact.subjekt.id, fact.beziehung, fact.zustand == "vorbei")
        groups.setdefault(key, []).append(fact)
    return [told for group in groups.values() for told in _tell_group(group, now, about)]


def value_of(fact: Fact) -> Value:
    return fact.objekt or fact.wert or ""


def _facing(fact: Fact, about: Sequence[Entity]) -> Fact:
    """A symmetric fact is told from the side that was asked about, or else the user's."""
    ids = {entity.id for entity in about}
    is_turned = fact.objekt and fact.objekt.id in ids and fact.subjekt.id not in ids
    is_symmetric = RELATIONS[fact.beziehung].symmetrisch
    if is_turned and is_symmetric and not (fact.subjekt.selbst or _word_of(fact)):
        return fact.model_copy(update={"subjekt": fact.objekt, "objekt": fact.subjekt})
    return fact


def _tell_group(facts: list[Fact], now: datetime, about: Sequence[Entity]) -> list[Clause]:
    facts = sorted(facts, key=lambda fact: fact.turn)
    if facts[0].zustand == "vorbei":
        return [replace(_plain(facts, past=True), adverb="früher")]
    coming = [f for f in facts if f.zustand == "kuenftig" or _is_arriving(f)]
    present = [fact for fact in facts if fact not in coming]
    if coming:
        return [_changing(present, coming[-1], now)]
    is_link = "wort" in RELATION_WORDS[facts[0].beziehung]
    told = _tell_links(facts, about) if is_link else [_plain(facts)]
    if len(facts) == 1 and facts[0].bis:
        return [replace(told[0], adverb=f"noch {bounded('bis', facts[0].bis, now)}")]
    return told


def _is_arriving(fact: Fact) -> bool:
    return fact.zustand == "uebergang" and fact.bis is None


def _plain(facts: Sequence[Fact], *, past: bool = False) -> Clause:
    first = facts[0]
    subjekt = first.subjekt
    if first.beziehung == "heisst" and subjekt.link and not subjekt.selbst:
        subjekt = subjekt.model_copy(update={"name": None})
    return clause([subjekt], first.beziehung, [value_of(fact) for fact in facts], past=past)


def _changing(present: Sequence[Fact], coming: Fact, now: datetime) -> Clause:
    start = bounded("ab", coming.ab, now) if coming.ab else "demnächst"
    then = _plain([coming])
    if not present:
        return replace(then, adverb=start)
    today = _plain(present)
    if coming.zustand == "uebergang":
        rest = f"{today.rest} oder schon {then.rest} (der Wechsel fällt in diesen Monat)"
        return replace(today, adverb="entweder noch", rest=rest)
    if not RELATIONS[coming.beziehung].einzeln:
        return replace(today, rest=f"{today.rest}, {start} auch {then.rest}")
    return replace(today, adverb="noch", rest=f"{today.rest}, {start} {then.rest}")


def word_for(subjekt: Someone, beziehung: str, objekt: Someone | None, rolle: str | None) -> str:
    """What the object is to the subject, unless saying so would guess a gender."""
    link = objekt.link if objekt else None
    if link and link.beziehung == beziehung and link.wort and same(link.anker, subjekt):
        is_group_word = known_gender(link.wort) == "pl"
        if not is_group_word:
            return link.wort
    row = RELATION_WORDS[beziehung]
    return rolle or (row["wort"] if row.get("eindeutig") else "")


def _word_of(fact: Fact) -> str:
    is_named = fact.objekt is not None and bool(fact.objekt.name or fact.objekt.selbst)
    if is_named and RELATIONS[fact.beziehung].einzeln:
        # "Ist mit Ida verheiratet" reads well from either side.
        return ""
    return word_for(fact.subjekt, fact.beziehung, fact.objekt, fact.rolle)


def _tell_links(facts: Sequence[Fact], about: Sequence[Entity]) -> list[Clause]:
    by_word: dict[str, list[Fact]] = {}
    for fact in facts:
        by_word.setdefault(_word_of(fact), []).append(fact)
    owner, beziehung, ids = facts[0].subjekt, facts[0].beziehung, {entity.id for entity in about}
    told = []
    for word, group in by_word.items():
        others = [fact.objekt for fact in group if fact.objekt]
        if not word:
            told.append(_plain(group))
        elif len(others) == 1 and (others[0].selbst or (others[0].id in ids and others[0].name)):
            verb = conjugate("waren" if is_dead(others[0]) else "sein", person_of(others[0]))
            told.append(Clause(refer(others[0]), verb, owned(owner, word)))
        else:
            told += linked(owner, beziehung, word, others)
    return told


def linked(owner: Someone, beziehung: str, word: str, others: Sequence[Someone]) -> list[Clause]:
    named = [other for other in others if other.name]
    told = [naming(owner, beziehung, word, named)] if named else []
    if len(named) < len(others):
        is_over = all(is_dead(other) for other in others if not other.name)
        told.append(replace(having(owner, word, past=is_over), adverb="noch" if named else ""))
    return told


def following_names(clauses: Sequence[Clause]) -> list[Clause]:
    """Whoever is named stays the subject: "Dein Bruder heißt Jan und wohnt in Ulm"."""
    namings = [told for told in clauses if told.verb in ("heißt", "hieß") and told.wer != "du"]
    aliases = {alias: c.wer for c in namings for alias in (c.rest, f"{c.wer} {c.rest}")}
    renamed = [replace(told, wer=aliases.get(told.wer, told.wer)) for told in clauses]
    subjects = [told.wer for told in renamed]
    return sorted(renamed, key=lambda told: (subjects.index(told.wer), told not in namings))


def as_sentences(clauses: Sequence[Clause]) -> list[str]:
    """Clauses with one subject share a sentence, up to three of them."""
    by_subject: dict[str, list[Clause]] = {}
    for told in following_names(clauses):
        by_subject.setdefault(told.wer, []).append(told)
    sentences = []
    for group in by_subject.values():
        for place, run in enumerate(_runs(group)):
            first = f"außerdem {run[0].inverted}" if place == 1 else run[0].main
            sentences.append(listed([first, *(told.predicate for told in run[1:])]))
    return sentences


def _runs(group: Sequence[Clause]) -> list[list[Clause]]:
    """A clause with a list or a comma of its own ends its sentence."""
    runs: list[list[Clause]] = [[]]
    for told in group:
        last = runs[-1]
        if len(last) == 3 or (last and ("," in last[-1].rest or " und " in last[-1].rest)):
            runs.append([])
        runs[-1].append(told)
    return runs
