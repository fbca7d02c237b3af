"""From a claim to its outcome: what is written for it, and how that is reported."""

from uuid import UUID

from novaberg_contracts.fakten import Fact, FactRecord, TripleResult
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain.changing.application import apply
from novaberg_fakten.domain.checking.vetting import is_sound, vet
from novaberg_fakten.domain.claims import Claim, chain
from novaberg_fakten.domain.draft import Draft, Rejected
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.domain.identity.cast import Ambiguous, Cast
from novaberg_fakten.domain.identity.entity_types import fill_type
from novaberg_fakten.domain.views.reader import Reader

KEPT = ("angelegt", "abgeloest", "identisch")
"""The outcomes whose draft is to be written."""


def decide(cast: Cast, claim: Claim, before: Graph) -> TripleResult:
    """`before` is the graph as the order found it: what came since is news to the user."""
    draft = cast.draft
    result = TripleResult(
        kandidat=claim.index, tripel=claim.tripel, ausgang="verworfen", modus=claim.tripel.modus
    )
    try:
        claim = vet(claim, draft.tuning)
        fact = None if _fell_with_event(draft, claim, before) else apply(cast, claim)
    except Rejected as rejection:
        return result.model_copy(update={"grund": rejection.grund})
    except Ambiguous as doubt:
        stored = [hit for hit in doubt.hits if hit.entity_id in draft.base.entities]
        matches = tuple(map(Reader(draft.base, draft.now, draft.tuning).match, stored))
        outcome = {"ausgang": "mehrdeutig", "mehrdeutig": doubt.mention, "matches": matches}
        return result.model_copy(update=outcome)

    reader = Reader(draft.graph, draft.now, draft.tuning)
    closed = [record for record in draft.closed() if record.beziehung != "typ"]
    closed += _fell_with_event(draft, claim, before)
    known = fact is None or fact.id in before.facts or _was_its_name(fact, before)
    return result.model_copy(
        update={
            "ausgang": "abgeloest" if closed else "identisch" if known else "angelegt",
            "fact": fact and reader.fact(draft.graph.facts[fact.id]),
            "geschlossen": tuple(_discreet(reader.fact(record)) for record in closed),
        }
    )


def introduce(cast: Cast, claim: Claim) -> bool:
    """Establish the claim's subject, with its links, though nothing else is stored about it."""
    mention = claim.tripel.subjekt
    entered = claim.ereignis is not None and claim.ereignis.entry is not None
    if mention.selbst or not (mention.link or entered) or not is_sound(mention, claim):
        return False
    if claim.source.herkunft != "mensch" or chain(mention)[-1].selbst == "character":
        return False
    try:
        entity_id = cast.take(mention, ("person", "tier"))
    except (Rejected, Ambiguous):
        return False
    fill_type(cast.draft, entity_id, mention.typ or "person", claim.source)
    return True


def bindings(cast: Cast) -> dict[Mention, UUID]:
    return {m: entity_id for m, entity_id in cast.bound.items() if m.name or m.link or m.selbst}


def _fell_with_event(draft: Draft, claim: Claim, before: Graph) -> list[FactRecord]:
    """The facts that this order has already withdrawn, because their event was called off."""
    entry = claim.ereignis.entry if claim.ereignis and claim.called_off else None
    if entry is None:
        return []
    return [
        draft.graph.facts[fact.id]
        for fact in before.facts.values()
        if fact.ab and fact.ab.entry_id == entry.id and not fact.nichtig
    ]


def _discreet(fact: Fact) -> Fact:
    """Other services need the ids of a forgotten fact, but not what it said."""
    blank = {"objekt": None, "wert": None, "rolle": None, "text": "", "beleg": ""}
    return fact.model_copy(update=blank) if fact.nichtig == "widerrufen" else fact


def _was_its_name(fact: FactRecord, before: Graph) -> bool:
    entity = before.entities.get(fact.subjekt)
    return fact.beziehung == "heisst" and entity is not None and entity.name == fact.wert
