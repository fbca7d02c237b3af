"""What the embedded reading adds to the model's. It never overrules it."""

from collections.abc import Iterator

from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.segments import ASKING, ORDERING, SegmentAct, TaggedSegment, is_private
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.reference.mentions import same_reference
from novaberg_sachlage.domain.words import quotes

_WISHES = ("weltwissen", "rat", "freitext")


def joined(derivation: Derivation, parsed: Derivation, request: DerivationRequest) -> Derivation:
    if is_private(parsed.segments):
        return parsed.model_copy(update={"gefahr": derivation.gefahr})
    overlooked = (
        o.model_copy(update={"akut": False, "eigenschaften": ()})
        for o in parsed.objekte
        if o.mention.link
        and not any(same_reference(o.mention, n.mention) for n in derivation.objekte)
    )
    return derivation.model_copy(
        update={
            "thema": parsed.thema,
            "segments": tuple(_segments(derivation, parsed, request.text)),
            "objekte": (*derivation.objekte, *overlooked),
            "kandidaten": tuple(_with_triples(c, parsed) for c in derivation.kandidaten),
            "akte": (*(act for act in parsed.akte if act not in _WISHES), *derivation.akte),
        }
    )


def _with_triples(candidate: Candidate, parsed: Derivation) -> Candidate:
    """For a statement that the model reports without a relation."""
    if candidate.tripel:
        return candidate
    same = (
        other
        for other in parsed.kandidaten
        if same_reference(candidate.subjekt, other.subjekt)
        and any(_overlap(one, beleg) for one in candidate.belege for beleg in other.belege)
    )
    return candidate.model_copy(update={"tripel": tuple(t for each in same for t in each.tripel)})


def _segments(derivation: Derivation, parsed: Derivation, text: str) -> Iterator[TaggedSegment]:
    """The tagger's, with the model's word on which of them ask: the search goes by these."""
    for segment in parsed.segments:
        said = segment.words(text)
        asks = any(_overlap(said, frage.text) for frage in derivation.fragen)
        orders = any(_overlap(said, route.text) for route in derivation.routes)
        other: SegmentAct = "world" if derivation.akte else "chat"
        act = segment.act
        if asks:
            act = act if act in ASKING else "ask"
        elif act == "world" or (act in ASKING and not orders):
            act = other
        elif act in ORDERING and not orders:
            act = "tell"
        is_certain = asks or act != segment.act
        yield segment.model_copy(update={"act": act, "confidence": 1.0} if is_certain else {})


def _overlap(one: str, other: str) -> bool:
    return quotes(one, other) or quotes(other, one)
