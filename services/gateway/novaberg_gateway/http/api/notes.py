"""Notes and lists."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field

from novaberg_contracts.auftraege import ListNotes, Notes, OrderForm
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.http.api.pair import (
    COUNTED,
    LARGEST_INTEGER,
    Limit,
    Name,
    Offset,
    OwnPair,
    Text,
)

router = APIRouter(prefix="/api", tags=["notes"])


class Content(BaseModel):
    text: Text | None = None
    elemente: tuple[Name, ...] = Field(default=(), max_length=1000)
    version: int | None = Field(default=None, ge=1, le=LARGEST_INTEGER)
    """The version that was edited. Without it, the content replaces whatever is there."""


class NewList(BaseModel):
    name: Name


@router.get("/notes")
async def list_notes(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Notes:
    return await pair.ask(ListNotes(offset=offset, limit=limit))


@router.post("/notes", dependencies=COUNTED)
async def begin_list(body: NewList, pair: OwnPair) -> EditOutcome:
    """An empty list, unless there is one of that name."""
    return await pair.order(OrderForm(agent="notizen", action="create", name=body.name))


@router.put("/notes/{note_id}", dependencies=COUNTED)
async def rewrite_note(note_id: UUID, body: Content, pair: OwnPair) -> EditOutcome:
    """What was changed elsewhere since `version` is kept. If both changed the text: `veraltet`."""
    action = "update" if body.text or body.elemente else "clear_content"
    form = OrderForm(agent="notizen", action=action, target_id=note_id, verwirft=True, **dict(body))
    return await pair.order(form)


@router.delete("/notes/{note_id}", dependencies=COUNTED)
async def delete_note(note_id: UUID, pair: OwnPair) -> EditOutcome:
    return await pair.order(OrderForm(agent="notizen", action="delete", target_id=note_id))
