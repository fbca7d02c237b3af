"""What a pair keeps besides facts: the calendar, notes, directives, memories and profiles."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field

from novaberg_contracts import Value
from novaberg_contracts.auftraege import Agent, ListNotes, Notes, OrderForm, ReadStanding, Standing
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import ListMemories, Memory, Profiles, ReadProfiles
from novaberg_contracts.timeline import CalendarForm, Entries, ListAgenda
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED, Limit, Name, Offset, OwnPair, Pair, Text

router = APIRouter(prefix="/api")


class Move(BaseModel):
    zeit: Name
    """In German, as one would say it: "Freitag um 9"."""


class Content(BaseModel):
    text: Text | None = None
    elemente: tuple[Name, ...] = Field(default=(), max_length=500)


class Memories(Value):
    memories: tuple[Memory, ...]
    more: bool


class BothProfiles(Value):
    user: Profiles
    nova: Profiles


@router.get("/calendar", tags=["calendar"])
async def list_entries(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Entries:
    """What is upcoming, and then what is past. A series stands at its next occurrence."""
    return await pair.ask(ListAgenda(offset=offset, limit=limit))


@router.put("/calendar/{entry_id}/time", tags=["calendar"], dependencies=COUNTED)
async def move_entry(entry_id: UUID, body: Move, pair: OwnPair) -> EditOutcome:
    """A series moves as a whole. An overlap with another entry is taken as meant."""
    form = CalendarForm(
        action="reschedule",
        target_id=entry_id,
        zeitausdruck=body.zeit,
        ab_heute=True,
        umfang="serie",
        akzeptiert=("konflikt", "duplikat", "vergangen"),
    )
    return await _order(pair, OrderForm(agent="timeline", action=form.action, kalender=form))


@router.delete("/calendar/{entry_id}", tags=["calendar"], dependencies=COUNTED)
async def delete_entry(entry_id: UUID, pair: OwnPair) -> EditOutcome:
    form = CalendarForm(action="delete", target_id=entry_id, umfang="serie")
    return await _order(pair, OrderForm(agent="timeline", action=form.action, kalender=form))


@router.get("/notes", tags=["notes"])
async def list_notes(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Notes:
    return await pair.ask(ListNotes(offset=offset, limit=limit))


@router.put("/notes/{note_id}", tags=["notes"], dependencies=COUNTED)
async def rewrite_note(note_id: UUID, body: Content, pair: OwnPair) -> EditOutcome:
    action = "update" if body.text or body.elemente else "clear_content"
    form = OrderForm(
        agent="notizen", action=action, target_id=note_id, text=body.text, elemente=body.elemente
    )
    return await _order(pair, form)


@router.delete("/notes/{note_id}", tags=["notes"], dependencies=COUNTED)
async def delete_note(note_id: UUID, pair: OwnPair) -> EditOutcome:
    return await _order(pair, OrderForm(agent="notizen", action="delete", target_id=note_id))


@router.get("/directives", tags=["directives"])
async def list_directives(pair: OwnPair) -> Standing:
    """The standing rules, and the descriptions of the character."""
    return await pair.ask(ReadStanding())


@router.delete("/directives/{directive_id}", tags=["directives"], dependencies=COUNTED)
async def delete_directive(directive_id: UUID, pair: OwnPair) -> EditOutcome:
    standing = await pair.ask(ReadStanding())
    agents: dict[UUID, Agent] = {each.id: "direktiven" for each in standing.direktiven}
    agents |= {each.id: "charakter" for each in standing.charakter}
    if directive_id not in agents:
        raise Refused("not_found", "there is no such directive; see /api/directives")
    form = OrderForm(agent=agents[directive_id], action="delete", target_id=directive_id)
    return await _order(pair, form)


@router.get("/memories", tags=["memories"])
async def list_memories(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Memories:
    """Newest first. To forget one, delete its turn."""
    page = (await pair.ask(ListMemories(offset=offset, limit=limit + 1))).memories
    return Memories(memories=page[:limit], more=len(page) > limit)


@router.get("/profiles", tags=["memories"])
async def read_profiles(pair: OwnPair) -> BothProfiles:
    found = await pair.ask(ReadProfiles())
    return BothProfiles(user=found.user, nova=found.nova)


async def _order(pair: Pair, form: OrderForm) -> EditOutcome:
    return await pair.edit(Edit(formulare=(form,)))
