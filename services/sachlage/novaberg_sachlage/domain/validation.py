"""Vetting a derivation: a reader proposes, and nothing it proposes is taken on trust."""

from itertools import accumulate

from novaberg_contracts.auftraege import MOST_ORDERS
from novaberg_contracts.conversation import Exchange
from novaberg_contracts.derivation import (
    Derivation,
    DerivationRequest,
    DerivedObject,
    StatedProperty,
)
from novaberg_contracts.gateway import Recherche
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.words import as_said, is_placeholder, quotes

MAX_ROUTES = MOST_ORDERS + 1
"""One too many reaches `auftraege`, so that she says that the rest was left out."""
MOST_TRIPLES = 600
"""So many are written within a turn's deadline. What a message says beyond them is a passage."""


def validate(derivation: Derivation, request: DerivationRequest) -> tuple[Derivation, int]:
    """The derivation without what cannot stand, and how many candidates had no evidence."""
    attributed = [_attribute(c, request) for c in derivation.kandidaten]
    kandidaten = [
        c for c in attributed if c and _is_new(c) and (c.bitte or not derivation.rollenspiel)
    ]
    vetted = {
        "kandidaten": _bounded(tuple(dict.fromkeys(kandidaten))),
        "objekte": tuple(_vet_object(o, derivation.rollenspiel) for o in derivation.objekte),
        "routes": derivation.routes[:MAX_ROUTES],
    }
    return derivation.model_copy(update=vetted), attributed.count(None)


def from_research(derivation: Derivation, recherche: Recherche) -> Derivation:
    """A research result states things. It asks for nothing, whatever its text says."""
    source = {"sprecher": "recherche", "quelle": recherche.quelle, "bitte": None, "ereignis": None}
    return Derivation(kandidaten=tuple(c.model_copy(update=source) for c in derivation.kandidaten))


def _bounded(kandidaten: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    sums = accumulate(max(1, len(candidate.tripel)) for candidate in kandidaten)
    counted = zip(kandidaten, sums, strict=True)
    return tuple(c for c, so_far in counted if so_far <= MOST_TRIPLES or c.bitte)


def _attribute(candidate: Candidate, request: DerivationRequest) -> Candidate | None:
    """The speaker is the author of the message that holds the evidence."""
    users = [*(e.text or "" for e in request.exchanges), request.text]
    belege = as_said(candidate.belege, users)
    sprecher = "dritter" if candidate.sprecher == "dritter" else "mensch"
    if any(quotes(request.text, beleg) for beleg in belege):
        return candidate.model_copy(update={"sprecher": sprecher, "belege": belege})
    for exchange in reversed(request.exchanges):
        if any(quotes(exchange.text or "", beleg) for beleg in belege):
            earlier = {"sprecher": sprecher, "belege": belege, "turn": exchange.turn}
            return candidate.model_copy(update=earlier)
    return _from_reply(candidate, request.exchanges[-1]) if request.exchanges else None


def _from_reply(candidate: Candidate, exchange: Exchange) -> Candidate | None:
    belege = tuple(beleg for beleg in candidate.belege if quotes(exchange.reply, beleg))
    if not belege:
        return None
    sprecher = "nova" if candidate.subjekt.selbst == "character" else "modell"
    return candidate.model_copy(
        update={"sprecher": sprecher, "belege": belege, "turn": exchange.turn, "bitte": None}
    )


def _is_new(candidate: Candidate) -> bool:
    """An earlier message has had its turn, and what she says of the user's life she was told."""
    if candidate.sprecher == "modell":
        return not (candidate.subjekt.selbst or candidate.subjekt.link)
    if candidate.sprecher == "nova" or candidate.turn is None or candidate.bitte:
        return True
    return any(triple.modus == "korrektur" for triple in candidate.tripel)


def _vet_object(objekt: DerivedObject, rollenspiel: bool) -> DerivedObject:
    eigenschaften = tuple(
        StatedProperty(name=p.name) if p.wert is None or is_placeholder(p.wert, p.name) else p
        for p in objekt.eigenschaften
        if p.name.strip() and not rollenspiel
    )
    return objekt.model_copy(update={"eigenschaften": eigenschaften})
