"""Whether a triple rests on what was said, or a reader made part of it up."""

from collections.abc import Iterator

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Triple
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.checking import evidence, wording
from novaberg_fakten.domain.claims import Claim, chain
from novaberg_fakten.domain.graph import NAMING
from novaberg_fakten.domain.identity.links import role_of
from novaberg_fakten.domain.lexicon import mentions
from novaberg_german.text.names import name_key

BEINGS = ("person", "tier")


def is_unsupported(claim: Claim) -> bool:
    kandidat, tripel = claim.kandidat, claim.tripel
    if kandidat is None or claim.retracts:
        return False
    if _contradicts_link(tripel):
        return True
    said = f"{claim.evidence} {_normal_form(claim)}"
    is_quoted = not (tripel.beziehung in RELATIONS and claim.relation.errechnet)
    if is_quoted and tripel.wert and not wording.is_placeholder(tripel.wert, tripel.beziehung):
        supports = evidence.supports_person if tripel.beziehung in NAMING else None
        if not (supports or evidence.supports_value)(said, tripel.wert):
            return True
    given = _given_names(claim)
    for name, typ in unbound_names(claim.tripel):
        supports = evidence.supports_person if typ in BEINGS else evidence.supports_name
        if not (name_key(name) in given or supports(said, name) or is_blank(name, tripel)):
            return True
    return False


def _normal_form(claim: Claim) -> str:
    """It counts as said if its quotation was. A person's name has no other form."""
    tripel = claim.tripel
    relation = RELATIONS.get(tripel.beziehung)
    is_name = tripel.beziehung in NAMING or (relation is not None and relation.objekt in BEINGS)
    if is_name or not (
        tripel.wortlaut and evidence.supports_value(claim.evidence, tripel.wortlaut)
    ):
        return ""
    return tripel.wert or (tripel.objekt and tripel.objekt.name) or ""


def _contradicts_link(tripel: Triple) -> bool:
    """Whoever was called "meine Schwester" is not filed as my brother. A parent may be a mother."""
    link = tripel.objekt.link if tripel.objekt else None
    if link is None or link.anker != tripel.subjekt or tripel.modus == "korrektur":
        return False
    said, filed = roles.forward(link.beziehung, None), roles.forward(tripel.beziehung, None)
    narrows = roles.refines(filed, role_of(link))
    return {said[0], filed[0]} <= roles.KIN and said != filed and not narrows


def _given_names(claim: Claim) -> set[str]:
    """Names that the candidate supplies for a pronoun, a relation form or an omitted subject."""
    if (kandidat := claim.kandidat) is None:
        return set()
    own = " ".join(kandidat.belege)
    refers = bool(kandidat.tripel) or mentions(own, "verweise")
    return {
        name_key(mention.name)
        for mention in claim.participants
        if mention.name
        and (refers or mention.entity_id or evidence.supports_person(claim.context, mention.name))
    }


def is_blank(name: str, tripel: Triple) -> bool:
    return wording.is_placeholder(name, tripel.beziehung) or wording.is_common_noun(name)


def unbound_names(tripel: Triple) -> Iterator[tuple[str, str | None]]:
    """The names that no binding vouches for, each with the type that it should have."""
    relation = RELATIONS.get(tripel.beziehung)
    for outer, typ in ((tripel.subjekt, tripel.typ), (tripel.objekt, relation and relation.objekt)):
        for mention in chain(outer):
            if mention.entity_id or mention.selbst:
                break
            if mention.name is not None:
                yield mention.name, (typ or mention.typ) if mention is outer else "person"
