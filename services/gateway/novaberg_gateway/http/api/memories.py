"""What the user told, its search, and the profiles distilled from them."""

from fastapi import APIRouter
from pydantic import Field

from novaberg_contracts import Value
from novaberg_contracts.gedaechtnis import ListMemories, Memory, Profiles, ReadProfiles, Search
from novaberg_gateway.http.api.pair import Limit, Offset, OwnPair, Text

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
    """Newest first. To forget one, delete its turn."""
    page = (await pair.ask(ListMemories(offset=offset, limit=limit + 1))).memories
    return Memories(memories=page[:limit], more=len(page) > limit)


@router.get("/search")
async def search(pair: OwnPair, q: Text) -> Passages:
    """What the user told on these words or this question, best first."""
    found = await pair.ask(Search(text=q, zone=pair.zone))
    return Passages(passages=found.passages, complete=found.complete)


@router.get("/profiles")
async def read_profiles(pair: OwnPair) -> BothProfiles:
    found = await pair.ask(ReadProfiles())
    return BothProfiles(user=found.user, nova=found.nova)
