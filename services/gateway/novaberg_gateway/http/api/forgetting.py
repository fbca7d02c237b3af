"""What a `DELETE` that forgets would take. `sachlage` works it out, as it does for the real one."""

from uuid import UUID

from fastapi import APIRouter

from novaberg_contracts import Value
from novaberg_contracts.fakten import Fact, Facts, FindFacts
from novaberg_contracts.forgetting_preview import LinesGoing, PreviewForgetting, WordsGoing
from novaberg_contracts.gateway import Edit
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.conversation import TurnNumber
from novaberg_gateway.http.api.pair import OwnPair, Pair
from novaberg_gateway.store import transcript

router = APIRouter(prefix="/api", tags=["forgetting"])


class Forgetting(Value):
    geht: str
    """All that would go, counted in German. Empty if there is nothing to forget."""
    bleibt: str
    saetze: tuple[WordsGoing, ...]
    """The user's words; of very many, the newest."""
    fakten: tuple[Fact, ...]
    dinge: tuple[LinesGoing, ...]


@router.get("/memories/{memory_id}/forgetting")
async def preview_memory(memory_id: UUID, pair: OwnPair) -> Forgetting:
    return await _preview(pair, Edit(vergessene_passagen=(memory_id,)))


@router.get("/facts/{fact_id}/forgetting")
async def preview_fact(fact_id: UUID, pair: OwnPair) -> Forgetting:
    return await _preview(pair, Edit(vergessene_fakten=(fact_id,)))


@router.get("/entities/{entity_id}/forgetting")
async def preview_entity(entity_id: UUID, pair: OwnPair) -> Forgetting:
    return await _preview(pair, Edit(vergessene_entitaeten=(entity_id,)))


@router.get("/turns/{turn}/forgetting")
async def preview_turn(turn: TurnNumber, pair: OwnPair) -> Forgetting:
    stored = await transcript.one_turn(pair.door.db, pair.address.pair, turn)
    if stored is None or stored.withheld:
        raise Refused("not_found", f"there is no turn {turn}; it may have been forgotten")
    return await _preview(pair, Edit(vergessen=(turn,)))


async def _preview(pair: Pair, edit: Edit) -> Forgetting:
    found = await pair.ask(PreviewForgetting(edit=edit))
    ids = found.fakten
    facts = await pair.ask(FindFacts(ids=ids, limit=len(ids))) if ids else Facts()
    return Forgetting(
        geht=found.geht,
        bleibt=found.bleibt,
        saetze=found.saetze,
        fakten=facts.facts,
        dinge=found.dinge,
    )
