"""Joining the embedded reading to the model's, so that a later stage can do without the model."""

from novaberg_contracts.derivation import Derivation
from novaberg_contracts.triples import Candidate
from novaberg_sachlage.domain.reference.mentions import same_reference
from novaberg_sachlage.domain.words import quotes


def backed(derivation: Derivation, parsed: Derivation) -> Derivation:
    """The model decides what was stated. What it overlooks of a question, the parser supplies."""
    unused = list(parsed.kandidaten)
    kandidaten = []
    for candidate in derivation.kandidaten:
        own = [other for other in unused if _is_same_statement(candidate, other)]
        unused = [other for other in unused if other not in own]
        reading = {
            "tripel": tuple(triple for other in own for triple in other.tripel),
            "ereignis": next((other.ereignis for other in own if other.ereignis), None),
        }
        kandidaten.append(candidate.model_copy(update=reading))
    overlooked = (
        o.model_copy(update={"akut": False, "eigenschaften": ()})
        for o in parsed.objekte
        if o.mention.link
        and not any(same_reference(o.mention, n.mention) for n in derivation.objekte)
    )
    return derivation.model_copy(
        update={
            "kandidaten": tuple(kandidaten),
            "objekte": (*derivation.objekte, *overlooked),
            "fragen": derivation.fragen or (() if derivation.routes else parsed.fragen),
            "akte": parsed.akte,
        }
    )


def _is_same_statement(one: Candidate, other: Candidate) -> bool:
    overlaps = any(quotes(a, b) or quotes(b, a) for a in one.belege for b in other.belege)
    return overlaps and same_reference(one.subjekt, other.subjekt)
