"""The standing rules, and the descriptions of the character."""

from uuid import UUID

from fastapi import APIRouter

from novaberg_contracts.auftraege import Agent, OrderForm, ReadStanding, Standing
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED, OwnPair

router = APIRouter(prefix="/api", tags=["directives"])


@router.get("/directives")
async def list_directives(pair: OwnPair) -> Standing:
    """The standing rules, and the descriptions of the character."""
    return await pair.ask(ReadStanding())


@router.delete("/directives/{directive_id}", dependencies=COUNTED)
async def delete_directive(directive_id: UUID, pair: OwnPair) -> EditOutcome:
    standing = await pair.ask(ReadStanding())
    agents: dict[UUID, Agent] = {each.id: "direktiven" for each in standing.direktiven}
    agents |= {each.id: "charakter" for each in standing.charakter}
    if directive_id not in agents:
        raise Refused("not_found", "there is no such directive; see /api/directives")
    form = OrderForm(agent=agents[directive_id], action="delete", target_id=directive_id)
    return await pair.order(form)
