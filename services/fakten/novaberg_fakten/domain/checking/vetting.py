"""The checks that a triple passes before anything stored is looked at."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from novaberg_contracts.relations import RELATIONS, EntityType
from novaberg_contracts.triples import Mention, Triple
from novaberg_fakten.domain.checking import wording
from novaberg_fakten.domain.checking.grounding import (
    BEINGS,
    is_blank,
    is_unsupported,
    unbound_names,
)
from novaberg_fakten.domain.checking.provenance import may_state
from novaberg_fakten.domain.claims import EVERYTHING, Claim, chain
from novaberg_fakten.domain.draft import Rejected
from novaberg_fakten.domain.graph import NAMING
from novaberg_fakten.domain.tuning import Tuning
from novaberg_german.text.names import name_key

LOUD = ("typ_form", "subjekt_typ")


def vet(claim: Claim, tuning: Tuning) -> Claim:
    """The claim as it may be applied. The first check that fails raises its `grund`."""
    if claim.tripel.beziehung == EVERYTHING and claim.tripel.modus == "vergessen":
        if not claim.tripel.dauerhaft or claim.source.herkunft != "mensch":
            raise Rejected("nicht_dauerhaft")
        return claim
    stated = claim.tripel
    claim = _into_canon(claim)
    checks: list[tuple[str, Callable[[Claim], bool]]] = [
        ("form", lambda c: _malformed(c, tuning.max_value_chars)),
        ("nicht_dauerhaft", lambda c: not c.tripel.dauerhaft),
        ("ausser_kanon", _not_allowed),
        ("typ_form", lambda c: subject_type(c) not in get_args(EntityType)),
        ("subjekt_typ", lambda c: not admits(c.tripel.beziehung, subject_type(c))),
        ("nicht_belegt", lambda c: is_unsupported(replace(c, tripel=stated))),
        ("richtung", _swapped),
        ("grundform", _inflected),
        ("platzhalter", lambda c: _placeholder(stated)),
        ("zeitwert", _time),
        ("ereignis_fehlt", _event_missing),
        ("zukunft_ohne_zeit", lambda c: c.lies_ahead and c.tripel.modus in ("aussage", "ende")),
    ]
    for grund, fails in checks:
        if fails(claim):
            raise Rejected(grund)
    return claim


def subject_type(claim: Claim) -> str | None:
    """The type that the reader gave, or else the one that the subject's form implies."""
    tripel, subjekt = claim.tripel, claim.tripel.subjekt
    if subjekt.selbst:
        return "person"
    if tripel.typ is not None:
        return tripel.typ
    linked = RELATIONS[subjekt.link.beziehung].objekt if subjekt.link else None
    known = subjekt.entity_id or claim.retracts
    return subjekt.typ or linked or ("sonstiges" if known else None)


def admits(beziehung: str, typ: str | None) -> bool:
    allowed = RELATIONS[beziehung].subjekte
    return allowed is None or typ in (*allowed, "sonstiges")


def is_sound(mention: Mention, claim: Claim) -> bool:
    """Whether a mention passes the checks on its own, without a triple."""
    alone = replace(claim, tripel=Triple(subjekt=mention, beziehung="kennt"))
    checks = (_inflected, is_unsupported, _time, lambda c: _placeholder(c.tripel))
    return all(map(_identifies, chain(mention))) and not any(fails(alone) for fails in checks)


def _into_canon(claim: Claim) -> Claim:
    """What the user wants kept and no relation fits is kept as a `hat_merkmal`."""
    tripel = claim.tripel
    if tripel.beziehung in RELATIONS or not claim.requested or not tripel.beziehung.strip():
        return claim
    target = tripel.wert or (tripel.objekt.name if tripel.objekt else None)
    wert = target and f"{tripel.beziehung.replace('_', ' ')} {target}"
    update = {"beziehung": "hat_merkmal", "wert": wert, "objekt": None, "rolle": None}
    return replace(claim, tripel=tripel.model_copy(update=update))


def _malformed(claim: Claim, max_chars: int) -> bool:
    tripel = claim.tripel
    texts = [tripel.wert, tripel.rolle, *(mention.name for mention in _mentions(tripel))]
    if any(text and (len(text) > max_chars or "\0" in text) for text in texts):
        return True
    if not tripel.beziehung or (tripel.objekt and tripel.wert):
        return True
    anchors = chain(tripel.subjekt) + chain(tripel.objekt)[1:]
    if not all(map(_identifies, anchors)):
        return True
    return tripel.beziehung in RELATIONS and _target_malformed(claim)


def _target_malformed(claim: Claim) -> bool:
    tripel, relation = claim.tripel, claim.relation
    if tripel.objekt is None and tripel.wert is None:
        return not claim.retracts or not (relation.einzeln or tripel.modus == "vergessen")
    if relation.objekt is None:
        return tripel.wert is None or (wording.is_negated(tripel.wert) and not claim.retracts)
    if tripel.objekt is None:
        return True
    link = tripel.objekt.link
    has_role = tripel.rolle or (link and (link.rolle or link.wort)) or claim.retracts
    may_be_nameless = relation.objekt in BEINGS and link is None
    return (relation.rolle == "pflicht" and not has_role) or not (
        may_be_nameless or _identifies(tripel.objekt)
    )


def _identifies(mention: Mention) -> bool:
    if link := mention.link:
        return link.beziehung in RELATIONS and RELATIONS[link.beziehung].objekt is not None
    return bool(mention.selbst or mention.entity_id or mention.name is not None)


def _not_allowed(claim: Claim) -> bool:
    tripel = claim.tripel
    if tripel.beziehung not in RELATIONS or tripel.beziehung == "typ":
        return True
    if tripel.beziehung == "hat_merkmal" and not (claim.requested or claim.retracts):
        return True
    if tripel.modus == "vergessen":
        return claim.source.herkunft != "mensch"
    return not may_state(claim.source.herkunft, tripel.subjekt, tripel.objekt)


def _swapped(claim: Claim) -> bool:
    subjekt, objekt, expected = claim.tripel.subjekt, claim.tripel.objekt, claim.relation.objekt
    if objekt is None:
        return False
    if objekt == subjekt:
        return True
    is_person = objekt.link and RELATIONS[objekt.link.beziehung].objekt == "person"
    if expected != "person" and (objekt.selbst or is_person):
        return True
    link = subjekt.link
    if link and link.beziehung == claim.tripel.beziehung and link.anker == objekt:
        return not claim.relation.symmetrisch
    about = claim.kandidat.subjekt if claim.kandidat else None
    return expected not in BEINGS and objekt == about and objekt.typ in BEINGS


def _inflected(claim: Claim) -> bool:
    keys = {name_key(mention.name) for mention in claim.participants if mention.name}
    genitives = {f"{key}s" for key in keys} - keys
    return any(
        name_key(name) in genitives or wording.is_inflected(name, is_being=typ in BEINGS)
        for name, typ in unbound_names(claim.tripel)
    )


def _placeholder(tripel: Triple) -> bool:
    if tripel.wert is not None and wording.is_placeholder(tripel.wert, tripel.beziehung):
        return True
    return any(is_blank(name, tripel) for name, _ in unbound_names(tripel))


def _time(claim: Claim) -> bool:
    tripel = claim.tripel
    texts = [(name, typ in BEINGS) for name, typ in unbound_names(tripel)]
    if tripel.wert and not claim.relation.errechnet:
        texts.append((tripel.wert, tripel.beziehung in (*NAMING, "mag", "mag_nicht")))
    return any(wording.is_time(t, claim.evidence, may_be_time_word=may) for t, may in texts)


def _event_missing(claim: Claim) -> bool:
    failed = claim.ereignis is not None and claim.ereignis.ausgang == "fehler"
    return failed and claim.follows_event and bool(claim.kandidat and claim.kandidat.zeitausdruck)


def _mentions(tripel: Triple) -> list[Mention]:
    return chain(tripel.subjekt) + chain(tripel.objekt)
