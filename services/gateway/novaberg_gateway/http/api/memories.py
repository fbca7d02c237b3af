"""What the user told, its search, and the profiles distilled from them."""

from datetime import date, datetime, timedelta
from typing import Annotated
from uuid import UUID
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query
from pydantic import Field

from novaberg_contracts import Value
from novaberg_contracts.emotions import Group
from novaberg_contracts.fakten import Resolve
from novaberg_contracts.forgetting import LocatePassages, Sieve, SiftFacts
from novaberg_contracts.gateway import Edit
from novaberg_contracts.gedaechtnis import (
    About,
    FollowUps,
    ListFollowUps,
    ListMemories,
    Memory,
    Profiles,
    ReadProfiles,
    Search,
)
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain.calendar_fields import Day
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.facts import known_entity
from novaberg_gateway.http.api.pair import COUNTED, Limit, LocalPair, Offset, OwnPair, Pair, Text
from novaberg_gateway.http.api.pair import Search as Words
from novaberg_german.times import at_wall_time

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
async def list_memories(
    pair: LocalPair,
    *,
    suche: Words = "",
    entity: UUID | None = None,
    gefuehl: Group | None = None,
    von: Day | None = None,
    bis: Day | None = None,
    kontakte: Annotated[bool | None, Query(description="Only contacts' lines, or none.")] = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Memories:
    """Newest first: those with all words of `suche`, about the entity, and said on these days."""
    query = ListMemories(
        offset=offset,
        limit=limit + 1,
        suche=suche,
        gefuehl=gefuehl,
        kontakte=kontakte,
        seit=_midnight(von, pair.zone) if von else None,
        vor=_midnight(bis + timedelta(days=1), pair.zone) if bis else None,
        about=await _about(pair, entity) if entity else None,
    )
    page = (await pair.ask(query)).memories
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


@router.get("/follow-ups")
async def list_follow_ups(pair: OwnPair) -> FollowUps:
    """What she means to ask about, of the last 14 days and the next 30."""
    return await pair.ask(ListFollowUps())


@router.get("/profiles")
async def read_profiles(pair: OwnPair) -> BothProfiles:
    found = await pair.ask(ReadProfiles())
    return BothProfiles(user=found.user, nova=found.nova)


def _midnight(day: date, zone: str) -> datetime:
    return at_wall_time(day, timedelta(), ZoneInfo(zone))


async def _about(pair: Pair, entity_id: UUID) -> About:
    entity = await known_entity(pair, entity_id)
    sifted = await pair.ask(SiftFacts(sieve=Sieve(ids=(entity.id,))))
    kept = next(each for each in sifted.entities if each.id == entity.id)
    if entity.name is None:
        is_own = entity.link and entity.link.anker.selbst == "user"
        return About(entity_id=entity.id, role=entity.link.wort if entity.link and is_own else None)
    # What was said of another "Ida" is not about Ida Brandt.
    called = dict.fromkeys((entity.name, entity.name.split()[0]))
    resolved = await pair.ask(Resolve(mentions=tuple(Mention(name=name) for name in called)))
    bearers = {each.entity.id for matches in resolved.matches for each in matches}
    return About(
        entity_id=entity.id,
        names=tuple(dict.fromkeys((entity.name, *kept.names))),
        role=kept.role,
        namesakes=tuple(sorted(bearers - {entity.id})),
    )
