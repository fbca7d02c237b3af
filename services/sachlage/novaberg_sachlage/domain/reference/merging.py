"""Two records that may be one person. Only a clear yes merges them, or "es gibt nur eine"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.fakten import Fact, Match
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.answering.facts import value_of
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.clarifying.scoring import FAMILY
from novaberg_sachlage.domain.reference.binding import Resolution, bare
from novaberg_sachlage.domain.reference.mentions import pinned
from novaberg_sachlage.domain.reference.options import options
from novaberg_sachlage.domain.situation import Case, Sachlage
from novaberg_sachlage.domain.turn import Turn
from novaberg_sachlage.domain.words import WORDING


def one_person(mention: Mention, matches: Sequence[Match]) -> Clarification:
    return Clarification(
        art="zusammenlegen", mention=mention, matches=tuple(matches), optionen=options(matches)
    )


def propose_merges(turn: Turn, resolution: Resolution) -> Turn:
    lage = turn.lage
    if said := turn.derivation.dieselben:
        # The conversation may have settled a name that the user now says fits two.
        names = [bare(mention) for mention in said if mention.name]
        for mentions in (said, names):
            records = {m.entity.id: m for mention in mentions for m in resolution.of(mention)}
            if len(records) == 2 and not any(m.entity.selbst for m in records.values()):
                if turn.derivation.nur_einer:
                    return _merge_at_once(turn, *records)
                case = Case(frage=one_person(said[0], list(records.values())), noetig=True)
                holder = pinned(said[0], next(iter(records)))
                lage = open_case(_without_doubts(lage, records), holder, case)
                return replace(turn, lage=lage).with_derivation(kandidaten=(), dieselben=())
        if turn.derivation.nur_einer and len(records) == 1:
            return turn.with_results(bilanz=WORDING["nur_einer"].format(name=said[0].name))
    for objekt in lage.objekte:
        namesakes = resolution.of(bare(objekt.mention))
        if objekt.akut and objekt.entity and objekt.weg != "klaerung" and _alike(lage, namesakes):
            lage = open_case(
                lage, objekt.mention, Case(frage=one_person(objekt.mention, namesakes))
            )
    return replace(turn, lage=lage)


def _merge_at_once(turn: Turn, one: UUID, other: UUID) -> Turn:
    turn = replace(turn, lage=_without_doubts(turn.lage, (one, other)))
    turn = turn.with_fact_order(zusammenlegen=(one, other)).with_results(erbeten="zusammenlegen")
    return turn.with_derivation(kandidaten=(), dieselben=())


def ids_of(frage: Clarification) -> tuple[UUID, UUID]:
    one, other = frage.matches
    return one.entity.id, other.entity.id


def disagreements(frage: Clarification, facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The single values in which the two records differ."""
    ids = ids_of(frage)
    single = [
        fact
        for fact in dict.fromkeys(facts)
        if fact.subjekt.id in ids and fact.zustand == "gilt" and RELATIONS[fact.beziehung].einzeln
    ]
    return tuple(
        fact
        for fact in single
        if any(o.beziehung == fact.beziehung and value_of(o) != value_of(fact) for o in single)
    )


def _without_doubts(lage: Sachlage, ids: Iterable[UUID]) -> Sachlage:
    """Who says that two are one is not asked which of them is meant."""
    objekte = tuple(
        o
        for o in lage.objekte
        if o.entity or not o.fall or {m.entity.id for m in o.fall.frage.matches} != set(ids)
    )
    return lage.model_copy(update={"objekte": objekte})


def _alike(lage: Sachlage, namesakes: Sequence[Match]) -> bool:
    """Whether both links to the user could be true of one person: friend and colleague, say."""
    if len(namesakes) != 2 or any(m.entity.typ != "person" or not m.links for m in namesakes):
        return False
    if any({m.entity.id for m in namesakes} == set(two) for two in lage.verschieden):
        return False
    one, other = ({link.beziehung for link in match.links} for match in namesakes)
    return not (one & other) and not (one & FAMILY and other & FAMILY)
