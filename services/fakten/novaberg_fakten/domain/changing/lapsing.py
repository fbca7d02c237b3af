"""Links that end with something else: a boss with the job, a flatmate with moving out."""

from datetime import timedelta
from uuid import UUID

from novaberg_contracts.fakten import FactRecord, TripleResult
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain import roles
from novaberg_fakten.domain.changing.retraction import finish
from novaberg_fakten.domain.claims import Claim
from novaberg_fakten.domain.draft import Draft
from novaberg_fakten.domain.identity.links import ties
from novaberg_fakten.domain.identity.resolution import resolve
from novaberg_fakten.domain.lexicon import mentions

_NEW_FOR = timedelta(days=60)


def after_leaving_a_job(draft: Draft, claim: Claim, result: TripleResult) -> None:
    tripel = claim.tripel
    if tripel.beziehung != "arbeitet_bei" or claim.called_off:
        return
    # "Ich habe gekündigt" holds even if the employer was never told.
    untold = result.grund == "kein_bestand" and tripel.objekt is None
    is_new = result.fact is not None and result.fact.turn == claim.source.turn
    left = tripel.modus == "ende" or (tripel.modus == "aussage" and is_new)
    if left and (untold or result.ausgang == "abgeloest"):
        _end(draft, claim, tripel.subjekt, "job")


def after_moving_out(draft: Draft, claim: Claim) -> None:
    kandidat = claim.kandidat
    if kandidat is None or (event := kandidat.ereignis) is None or event.art != "umzug":
        return
    # "Wir ziehen nach Ulm" may take the flatmate along.
    elsewhere = not event.person.selbst and any(t.beziehung == "wohnt_in" for t in kandidat.tripel)
    if (elsewhere or event.titel == "Auszug") and not (claim.called_off or claim.lies_ahead):
        _end(draft, claim, event.person, "home")


def _end(draft: Draft, claim: Claim, who: Mention, cause: str) -> None:
    hits = resolve(draft.graph, who, draft.now)
    if len(hits) == 1 and claim.source.herkunft == "mensch":
        lapsed = _tied_by(draft, hits[0].entity_id, cause)
        if lapsed := [fact for fact in lapsed if cause == "home" or not _is_new(draft, fact)]:
            finish(draft, lapsed, claim.source, claim.timing)


def _tied_by(draft: Draft, entity_id: UUID, cause: str) -> list[FactRecord]:
    linked = ties(draft.graph, entity_id, draft.now)
    return [t.fact for t in linked if any(roles.within(t.role, r) for r in roles.ENDS_WITH[cause])]


def _is_new(draft: Draft, link: FactRecord) -> bool:
    """ "Mein neuer Chef" belongs to the next job, and so may whoever is named in this turn."""
    is_recent = draft.now - link.geschrieben < _NEW_FOR and mentions(link.beleg, "neu")
    return is_recent or link.turns[0] == draft.turn
