"""Birthdays, with their people and ages."""

from uuid import UUID

from fastapi import APIRouter

from novaberg_contracts import Value
from novaberg_contracts.fakten import Entity, Resolve
from novaberg_contracts.timeline import ListBirthdays
from novaberg_contracts.triples import Mention
from novaberg_gateway.domain.birthdays import Birthday, birthday
from novaberg_gateway.http.api.pair import LocalPair
from novaberg_german.meaning.lifetimes.mentions import celebrant_of

router = APIRouter(prefix="/api", tags=["calendar"])

_AT_ONCE = 200
"""So many matches fit one NATS message."""


class Birthdays(Value):
    birthdays: tuple[Birthday, ...]
    more: bool


@router.get("/birthdays")
async def list_birthdays(pair: LocalPair, entity: UUID | None = None) -> Birthdays:
    """The nearest first; with `entity`, only theirs."""
    found = await pair.ask(ListBirthdays())
    linked = await pair.ask(ListBirthdays(personen=(entity,))) if entity and found.more else found
    entries = dict.fromkeys((*found.entries, *linked.entries))
    named = [(entry, celebrant_of(entry)) for entry in entries]
    mentions = tuple(dict.fromkeys(who for _, who in named if who))
    known: dict[Mention | None, Entity] = {}
    for start in range(0, len(mentions), _AT_ONCE):
        batch = mentions[start : start + _AT_ONCE]
        resolved = zip(batch, (await pair.ask(Resolve(mentions=batch))).matches, strict=True)
        known.update((who, hits[0].entity) for who, hits in resolved if len(hits) == 1)
    birthdays = (birthday(entry, known.get(who), pair.today) for entry, who in named)
    wanted = (b for b in birthdays if entity is None or (b.entity and b.entity.id == entity))
    return Birthdays(birthdays=tuple(wanted), more=found.more)
