"""What the user told, its search, and the profiles distilled from them."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import Field

from novaberg_contracts import Value
from novaberg_contracts.forgetting import LocatePassages
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import ListMemories, Memory, Profiles, ReadProfiles, Search
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED, Limit, Offset, OwnPair, Text

router = APIRouter(prefix="/api", tags=["memories"])


class Memories(Value):
    memories: tuple[Memory, ...]
    more: bool


class Passages(Value):
    passages: tuple[Memory, ...]
    complete: bool = Field(description="False while earlier messages are still being read.")


class BothProfiles(Value):
    user: Profiles
    nova: Profiles


@router.get("/memories")
async def list_memories(pair: OwnPair, offset: Offset = 0, limit: Limit = 50) -> Memories:
    """Newest first."""
    page = (await pair.ask(ListMemories(offset=offset, limit=limit + 1))).memories
    return Memories(memories=page[:limit], more=len(page) > limit)


@router.delete("/memories/{memory_id}", dependencies=COUNTED)
async def forget_memory(memory_id: UUID, pair: OwnPair) -> EditOutcome:
    """Forget one passage, and the facts that rest on it alone. Appointments and notes stay."""
    if not (await pair.ask(LocatePassages(ids=(memory_id,)))).parts:
        raise Refused("not_found", "there is no such memory; it may have been forgotten")
    return await pair.edit(Edit(vergessene_passagen=(memory_id,)))


@router.get("/search")
async def search(pair: OwnPair, q: Text) -> Passages:
    """What the user told on these words or this question, best first."""
    found = await pair.ask(Search(text=q, zone=pair.zone))
    return Passages(passages=found.passages, complete=found.complete)


@router.get("/profiles")
async def read_profiles(pair: OwnPair) -> BothProfiles:
    found = await pair.ask(ReadProfiles())
    return BothProfiles(user=found.user, nova=found.nova)
