"""Research results: knowledge of the world that does not come from the user."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from novaberg_contracts import Value
from novaberg_contracts.fakten import Fact, FactsLearntInPassing
from novaberg_contracts.gateway import Recherche
from novaberg_gateway.http.api.pair import COUNTED, OwnPair, Text
from novaberg_mesh import Unavailable

router = APIRouter(prefix="/api", tags=["facts"])


class Result(BaseModel):
    text: Text
    quelle: Annotated[Text, StringConstraints(max_length=2000)]


class Learnt(Value):
    turn: int
    facts: tuple[Fact, ...]
    """What was written or confirmed."""
    verworfen: tuple[str, ...]
    """For each statement that was not, the reason."""


@router.post("/recherche", dependencies=COUNTED)
async def take_research(body: Result, pair: OwnPair) -> Learnt:
    """Learn what the text says of the world. It never changes what the user has stated."""
    turn, events = await pair.run(Recherche(text=body.text, quelle=body.quelle))
    learnt = next((event for event in events if isinstance(event, FactsLearntInPassing)), None)
    if learnt is None or learnt.ausgang in ("ausgefallen", "fehler"):
        raise Unavailable("the result could not be read or stored")
    return Learnt(
        turn=turn,
        facts=tuple(result.fact for result in learnt.ergebnisse if result.fact),
        verworfen=tuple(r.grund or r.ausgang for r in learnt.ergebnisse if not r.fact),
    )
