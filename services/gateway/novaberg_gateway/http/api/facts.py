"""People, things and what is known of them."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel

from novaberg_contracts import fakten
from novaberg_contracts.fakten import Entities, Entity, Fact, Facts, Mappe, Surroundings
from novaberg_contracts.gateway import Edit
from novaberg_contracts.imports import ListLookalikes
from novaberg_contracts.relations import may_be_one
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain import edits
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED, Limit, Name, Offset, OwnPair, Pair, Search
from novaberg_mesh import Unavailable

router = APIRouter(prefix="/api", tags=["facts"])


class Correction(BaseModel):
    wert: Name


class Naming(BaseModel):
    name: Name


class Merging(BaseModel):
    other: UUID
    name: Name | None = None
    """The name that stays, of the two. By default, the older entity's."""


@router.get("/entities")
async def list_entities(
    pair: OwnPair, suche: Search = "", offset: Offset = 0, limit: Limit = 50
) -> Entities:
    return await pair.ask(fakten.ListEntities(suche=suche, offset=offset, limit=limit))


@router.get("/graph")
async def read_graph(pair: OwnPair, centre: UUID | None = None, limit: Limit = 60) -> Surroundings:
    """The entities nearest to `centre`, by default to the user, and the ties between them."""
    found = await pair.ask(fakten.ReadSurroundings(entity_id=centre, limit=limit))
    if not found.entities:
        raise _unknown("entity")
    return found


@router.get("/entities/{entity_id}/mappe")
async def read_mappe(entity_id: UUID, pair: OwnPair) -> Mappe:
    """What she has before her when the entity comes up: two degrees, up to a cap."""
    mappe = await pair.ask(fakten.ReadMappe(entity_id=entity_id))
    if mappe.status == "ausfall":
        raise Unavailable("the facts cannot be read")
    if mappe.status == "unbekannt":
        raise _unknown("entity")
    return mappe


@router.get("/entities/{entity_id}/facts")
async def list_facts(
    entity_id: UUID, pair: OwnPair, offset: Offset = 0, limit: Limit = 50
) -> Facts:
    """Every fact with the entity at either end. Past ones come last."""
    await known_entity(pair, entity_id)
    return await pair.ask(fakten.ListFactsAbout(entity_id=entity_id, offset=offset, limit=limit))


@router.put("/entities/{entity_id}/name", dependencies=COUNTED)
async def rename_entity(entity_id: UUID, body: Naming, pair: OwnPair) -> EditOutcome:
    return await pair.edit(edits.renaming(await known_entity(pair, entity_id), body.name))


@router.post("/entities/{entity_id}/merge", dependencies=COUNTED)
async def merge_entities(entity_id: UUID, body: Merging, pair: OwnPair) -> EditOutcome:
    """The older of the two survives, with all names and facts."""
    one, other = await known_entity(pair, entity_id), await known_entity(pair, body.other)
    if one.id == other.id or (
        (one.selbst or other.selbst) and not await _is_offered(pair, one, other)
    ):
        message = "name two entities; only the user's own contact card is merged with the user"
        raise Refused("bad_request", message)
    if not may_be_one(one.typ, other.typ):
        raise Refused("bad_request", f"a {one.typ} cannot be merged with a {other.typ}")
    if body.name and body.name not in (one.name, other.name):
        raise Refused("bad_request", "`name` must be that of one of the two; rename it afterwards")
    return await pair.edit(edits.merging(one.id, other.id, body.name))


@router.delete("/entities/{entity_id}", dependencies=COUNTED)
async def forget_entity(entity_id: UUID, pair: OwnPair) -> EditOutcome:
    """With all that names it in messages, notes and the calendar."""
    entity = await known_entity(pair, entity_id)
    if entity.selbst:
        # One click must not empty the whole memory; `erase` does that.
        return EditOutcome(turn=0, ausgang="abgelehnt", grund="ausser_kanon")
    return await pair.edit(Edit(vergessene_entitaeten=(entity.id,)))


@router.get("/facts/{fact_id}/history")
async def read_history(fact_id: UUID, pair: OwnPair) -> Facts:
    """The subject's facts of this relation, with their evidence. Mistakes are listed too."""
    fact = await _fact(pair, fact_id)
    query = fakten.ReadHistory(entity_id=fact.subjekt.id, beziehung=fact.beziehung, audit=True)
    return await pair.ask(query)


@router.put("/facts/{fact_id}", dependencies=COUNTED)
async def correct_fact(fact_id: UUID, body: Correction, pair: OwnPair) -> EditOutcome:
    """The fact was a mistake, and `wert` is right."""
    return await pair.edit(edits.correction(await _fact(pair, fact_id), body.wert))


@router.post("/facts/{fact_id}/end", dependencies=COUNTED)
async def end_fact(fact_id: UUID, pair: OwnPair) -> EditOutcome:
    """The fact was true, and is no longer."""
    return await pair.edit(edits.ending(await _fact(pair, fact_id)))


@router.delete("/facts/{fact_id}", dependencies=COUNTED)
async def forget_fact(fact_id: UUID, pair: OwnPair) -> EditOutcome:
    """With the words that stated it, and her replies that repeat it."""
    return await pair.edit(Edit(vergessene_fakten=((await _fact(pair, fact_id)).id,)))


async def known_entity(pair: Pair, entity_id: UUID) -> Entity:
    (matches,) = (await pair.ask(fakten.Resolve(mentions=(Mention(entity_id=entity_id),)))).matches
    if not matches:
        raise _unknown("entity")
    return matches[0].entity


async def _fact(pair: Pair, fact_id: UUID) -> Fact:
    found = await pair.ask(fakten.FindFacts(ids=(fact_id,)))
    if not found.facts:
        raise _unknown("fact")
    return found.facts[0]


def _unknown(what: str) -> Refused:
    return Refused("not_found", f"there is no such {what}; it may have been forgotten")


async def _is_offered(pair: OwnPair, one: fakten.Entity, other: fakten.Entity) -> bool:
    offers = (await pair.ask(ListLookalikes())).pairs
    return any({offer.contact.id, offer.known.id} == {one.id, other.id} for offer in offers)
