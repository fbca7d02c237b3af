"""Putting off a reminder that has come."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from novaberg_contracts.gateway import Edit, Replied
from novaberg_contracts.timeline import FindEntries
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.domain.snoozing import snoozing
from novaberg_gateway.http.api.conversation import TurnNumber
from novaberg_gateway.http.api.pair import COUNTED, OwnPair
from novaberg_gateway.tracing import events_of_turn

router = APIRouter(prefix="/api", tags=["conversation"])


class Snooze(BaseModel):
    minuten: int = Field(default=10, ge=2, le=24 * 60)


@router.post("/turns/{turn}/snooze", dependencies=COUNTED)
async def snooze_reminders(turn: TurnNumber, body: Snooze, pair: OwnPair) -> EditOutcome:
    """Have the turn's reminders come again after that many minutes."""
    events = [e.data for e in await events_of_turn(pair.door, pair.address.pair, turn)]
    ids = tuple(r.entry.id for e in events if isinstance(e, Replied) for r in e.reply.erinnert)
    found = (await pair.ask(FindEntries(zone=pair.zone, ids=ids))).entries if ids else ()
    if not (active := [entry for entry in found if entry.zustand == "aktiv"]):
        raise Refused("not_found", f"turn {turn} reminded of nothing that is still in the calendar")
    forms = []
    for entry in active:
        alike = await pair.ask(FindEntries(zone=pair.zone, stichwort=entry.titel))
        forms.append(snoozing(entry, alike.entries, turn, body.minuten))
    return await pair.edit(Edit(formulare=tuple(forms)))
