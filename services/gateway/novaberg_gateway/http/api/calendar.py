"""The calendar: its entries, and moving or deleting one."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel

from novaberg_contracts.auftraege import OrderForm
from novaberg_contracts.timeline import CalendarForm, Entries, ListAgenda
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.http.api.pair import COUNTED, Limit, Name, Offset, OwnPair

router = APIRouter(prefix="/api", tags=["calendar"])


class Move(BaseModel):
    zeit: Name
    """In German, as one would say it: "Freitag um 9"."""


@router.get("/calendar")
async def list_entries(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Entries:
    """What is upcoming, and then what is past. A series stands at its next occurrence."""
    return await pair.ask(ListAgenda(offset=offset, limit=limit))


@router.put("/calendar/{entry_id}/time", dependencies=COUNTED)
async def move_entry(entry_id: UUID, body: Move, pair: OwnPair) -> EditOutcome:
    """A move keeps what its words leave out. A series moves as a whole, and may overlap others."""
    form = CalendarForm(
        action="reschedule",
        target_id=entry_id,
        zeitausdruck=body.zeit,
        umfang="serie",
        akzeptiert=("konflikt", "duplikat", "vergangen"),
    )
    return await pair.order(OrderForm(agent="timeline", action=form.action, kalender=form))


@router.delete("/calendar/{entry_id}", dependencies=COUNTED)
async def delete_entry(entry_id: UUID, pair: OwnPair) -> EditOutcome:
    form = CalendarForm(action="delete", target_id=entry_id, umfang="serie")
    return await pair.order(OrderForm(agent="timeline", action=form.action, kalender=form))
