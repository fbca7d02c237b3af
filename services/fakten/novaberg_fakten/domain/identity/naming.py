"""What "heißt" means: a name learnt, a name changed, or somebody new."""

from uuid import UUID

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain.claims import Claim
from novaberg_fakten.domain.draft import Draft, Source
from novaberg_fakten.domain.identity.aliases import called, display_name, first_name
from novaberg_fakten.domain.lexicon import mentions


def bearer(draft: Draft, claim: Claim) -> Mention:
    """Whose name it is. "Mein Kollege heißt Tom" does not rename the colleague Jan."""
    tripel, subjekt, graph = claim.tripel, claim.tripel.subjekt, draft.graph
    if tripel.beziehung != "heisst" or tripel.modus != "aussage" or not tripel.wert:
        return subjekt
    if subjekt.link is None or subjekt.name or mentions(claim.source.beleg, "umbenennung"):
        return subjekt
    bound = graph.current(subjekt.entity_id) if subjekt.entity_id else None
    if bound and (
        display_name(graph, bound, draft.now) is None
        or (
            RELATIONS[subjekt.link.beziehung].einzeln
            and bound in called(graph, first_name(tripel.wert) or tripel.wert)
        )
    ):
        return subjekt
    return subjekt.model_copy(update={"name": tripel.wert, "entity_id": None})


def make_name_a_fact(draft: Draft, entity_id: UUID, source: Source) -> None:
    """The name that an entity came with becomes a fact, to be confirmed or closed like any."""
    entity = draft.graph.entities[entity_id]
    if entity.name is None:
        return
    if draft.graph.about(entity_id, "heisst"):
        draft.change_entity(entity_id, aliase=(*entity.aliase, entity.name))
    else:
        known = draft.base.entities.get(entity_id)
        if known and known.name:
            herkunft = next((f.herkunft for f in draft.graph.around(entity_id)), source.herkunft)
            source = Source(herkunft, entity.turn)
        draft.add(draft.propose(source, entity_id, "heisst", wert=entity.name))
    draft.change_entity(entity_id, name=None)
