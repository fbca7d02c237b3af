"""Applying one vetted claim to a draft."""

from uuid import UUID

from novaberg_contracts.fakten import FactRecord
from novaberg_contracts.triples import Link, Mention
from novaberg_fakten.domain.changing import retraction
from novaberg_fakten.domain.changing.forgetting import forget
from novaberg_fakten.domain.changing.refinement import state_exactly
from novaberg_fakten.domain.changing.rivals import has_value, same
from novaberg_fakten.domain.changing.supersession import remember, timed
from novaberg_fakten.domain.checking.vetting import admits, subject_type
from novaberg_fakten.domain.claims import EVERYTHING, Claim
from novaberg_fakten.domain.draft import Rejected
from novaberg_fakten.domain.graph import NAMING, Graph, ends
from novaberg_fakten.domain.identity.aliases import called
from novaberg_fakten.domain.identity.cast import Cast, spelt, words_of
from novaberg_fakten.domain.identity.entity_types import fill_type, set_type
from novaberg_fakten.domain.identity.naming import bearer, make_name_a_fact
from novaberg_fakten.domain.identity.resolution import resolve
from novaberg_fakten.domain.validity import holds, is_pending, world_order, zustand

_COUPLE = ("hat_partner", "verheiratet_mit")


def apply(cast: Cast, claim: Claim) -> FactRecord | None:
    """Write the claim, and return the fact that says it. A retraction has none."""
    if claim.tripel.beziehung == EVERYTHING:
        _forget_entity(cast, claim)
    elif claim.retracts or claim.called_off:
        _retract(cast, claim)
    else:
        return _assert(cast, claim)
    return None


def _assert(cast: Cast, claim: Claim) -> FactRecord:
    draft, tripel = cast.draft, claim.tripel
    new = timed(_fact(cast, claim, _subject(cast, claim)), claim.timing)
    if tripel.modus == "frueher":
        return remember(draft, new)
    if tripel.modus == "korrektur" or tripel.beziehung == "geboren_in":
        wrong = _corrected(cast, claim, new)
        if wrong and not same(wrong, new):
            return retraction.correct(draft, wrong, new)
        if claim.lies_ahead:
            raise Rejected("zukunft_ohne_zeit")
    return state_exactly(draft, new)


def _subject(cast: Cast, claim: Claim) -> UUID:
    draft, tripel, typ = cast.draft, claim.tripel, subject_type(claim) or "sonstiges"
    _refuse_swapped(cast, claim)
    subjekt = cast.take(bearer(draft, claim), claim.relation.subjekte)
    cast.bound[tripel.subjekt] = subjekt
    if subjekt == draft.graph.character and claim.source.herkunft != "nova":
        raise Rejected("ausser_kanon")
    if tripel.beziehung == "ist_ein" and tripel.modus != "frueher":
        set_type(draft, subjekt, typ, claim.source)
    fill_type(draft, subjekt, typ, claim.source)
    if not admits(tripel.beziehung, draft.graph.typ(subjekt)):
        raise Rejected("subjekt_typ")
    if tripel.beziehung == "heisst":
        make_name_a_fact(draft, subjekt, claim.source)
    return subjekt


def _fact(cast: Cast, claim: Claim, subjekt: UUID) -> FactRecord:
    draft, tripel = cast.draft, claim.tripel
    if tripel.objekt is None:
        wert = " ".join((tripel.wert or "").split())
        wert = spelt(wert) if tripel.beziehung in NAMING else wert
        return draft.propose(claim.source, subjekt, tripel.beziehung, wert=wert)
    link = _stated_link(claim, subjekt, tripel.objekt)
    objekt = cast.take_object(subjekt, link, tripel.objekt)
    if objekt == subjekt:
        raise Rejected("richtung")
    fill_type(draft, objekt, claim.relation.objekt or "sonstiges", claim.source)
    return draft.propose(claim.source, subjekt, tripel.beziehung, objekt=objekt, **words_of(link))


def _stated_link(claim: Claim, subjekt: UUID, objekt: Mention) -> Link:
    tripel = claim.tripel
    own = objekt.link if objekt.link and objekt.link.beziehung == tripel.beziehung else None
    return Link(
        anker=Mention(entity_id=subjekt),
        beziehung=tripel.beziehung,
        rolle=tripel.rolle or (own.rolle if own else None),
        wort=own.wort if own else "",
    )


def _refuse_swapped(cast: Cast, claim: Claim) -> None:
    """Erfurt does not live in Mira: what is stored shows which of the two is the place."""
    graph, tripel, expected = cast.draft.graph, claim.tripel, claim.relation.objekt
    if tripel.objekt is None or admits(tripel.beziehung, expected):
        return
    subjects, objects = (
        {graph.typ(hit.entity_id) for hit in resolve(graph, mention, cast.draft.now)}
        for mention in (tripel.subjekt, tripel.objekt)
    )
    object_is_bound = tripel.objekt.entity_id or tripel.objekt.link
    if objects == {"person"} and (subjects == {expected} or object_is_bound):
        raise Rejected("richtung")


def _corrected(cast: Cast, claim: Claim, new: FactRecord) -> FactRecord | None:
    """The fact that a correction is about: the one named, or else the last one stated."""
    graph, now, statt = cast.draft.graph, cast.draft.now, claim.tripel.statt
    facts = _of_relation(graph, claim, new.subjekt)
    current = [fact for fact in facts if zustand(fact, now) != "vorbei"]
    if statt:
        bearers = set(called(graph, statt)) - {new.subjekt}
        named = _with_value(facts, statt) or [f for f in facts if bearers.intersection(ends(f))]
        current = [fact for fact in named if fact in current] or named
    elif not claim.relation.einzeln:
        return None
    elif claim.lies_ahead or claim.timing:
        current = [f for f in current if is_pending(f, now) or (claim.timing and f.ab)]
    elif claim.tripel.beziehung == "geboren_in":
        current = [fact for fact in current if holds(fact, now)]
    return max(current, key=lambda fact: (fact.gesagt, max(fact.turns), fact.nummer), default=None)


def _retract(cast: Cast, claim: Claim) -> None:
    draft, tripel = cast.draft, claim.tripel
    subjekt = _stored(cast, tripel.subjekt, claim.relation.subjekte)
    if tripel.beziehung == "heisst":
        make_name_a_fact(draft, subjekt, claim.source)
    named = _named(cast, claim, subjekt)
    if tripel.modus == "vergessen":
        forget(draft, named, claim.source)
        return
    named = [fact for fact in named if not fact.nichtig]
    if claim.called_off:
        retraction.call_off(draft, named, claim.source)
    elif tripel.modus == "ende":
        retraction.finish(draft, named, claim.source, claim.timing)
    else:
        retraction.deny(draft, named, claim.source)


def _named(cast: Cast, claim: Claim, subjekt: UUID) -> list[FactRecord]:
    """The facts that a retraction names. Forgetting also reaches those that were mistakes."""
    graph, tripel = cast.draft.graph, claim.tripel
    facts = _of_relation(graph, claim, subjekt, void=tripel.modus == "vergessen")
    if tripel.wert:
        return _with_value(facts, tripel.wert)
    if (objekt := tripel.objekt) is None:
        return facts
    if not (objekt.name or objekt.link or objekt.entity_id or objekt.selbst):
        objekt = Mention(link=_stated_link(claim, subjekt, objekt))
    # Of several namesakes, only one that the subject is linked to can be meant.
    hits = {hit.entity_id for hit in resolve(graph, objekt, cast.draft.now)} - {subjekt}
    linked = hits.intersection(entity_id for fact in facts for entity_id in ends(fact))
    if len(linked) > 1:
        linked = {_stored(cast, objekt, None)}
    return [fact for fact in facts if linked.intersection(ends(fact))]


def _of_relation(graph: Graph, claim: Claim, subjekt: UUID, void: bool = False) -> list[FactRecord]:
    facts = (
        fact
        for fact in graph.around(subjekt)
        if (fact.beziehung == claim.tripel.beziehung or _parts(claim, fact))
        and (claim.relation.symmetrisch or fact.subjekt == subjekt)
        and (fact.nichtig is None or (void and fact.nichtig != "widerrufen"))
    )
    return sorted(facts, key=world_order)


def _parts(claim: Claim, fact: FactRecord) -> bool:
    """A couple that parts is no longer one, even if "meine Freundin" was filed as a friend."""
    tripel = claim.tripel
    if tripel.modus != "ende" or tripel.beziehung not in _COUPLE:
        return False
    misfiled = tripel.objekt is not None and fact.wort in ("Freund", "Freundin")
    return fact.beziehung in _COUPLE or misfiled


def _with_value(facts: list[FactRecord], wert: str) -> list[FactRecord]:
    return [fact for fact in facts if has_value(fact, wert)]


def _forget_entity(cast: Cast, claim: Claim) -> None:
    entity_id = _stored(cast, claim.tripel.subjekt, None)
    if cast.draft.graph.is_self(entity_id):
        # One misread sentence must not empty the whole memory; `erase` does that.
        raise Rejected("ausser_kanon")
    facts = [fact for fact in cast.draft.graph.around(entity_id) if fact.nichtig != "widerrufen"]
    forget(cast.draft, facts, claim.source)


def _stored(cast: Cast, mention: Mention, types: tuple[str, ...] | None) -> UUID:
    if (entity_id := cast.find(mention, types)) is None:
        raise Rejected("kein_bestand")
    cast.bound[mention] = entity_id
    return entity_id
