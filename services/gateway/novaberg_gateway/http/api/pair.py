"""What the routes about a pair share: asking its services, paging, and making an edit."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, Query
from pydantic import AfterValidator, StringConstraints

import novaberg_contracts as contracts
from novaberg_contracts import Event
from novaberg_contracts.auftraege import OrderForm
from novaberg_contracts.gateway import Edit, Recherche
from novaberg_gateway.domain import edits
from novaberg_gateway.domain.checks import checked_text, checked_zone
from novaberg_gateway.domain.edits import EditOutcome
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.http.auth import OwnAddress, TheDoor, count_message
from novaberg_gateway.store.addresses import Address
from novaberg_gateway.tracing import events_of_turn

AnswerT = TypeVar("AnswerT", bound=contracts.Value)

LARGEST_INTEGER = 2**31 - 1
COUNTED = [Depends(count_message)]


def _text(text: str) -> str:
    try:
        return checked_text(text)
    except Refused:
        raise ValueError("must be text") from None


_IS_TEXT = AfterValidator(_text)
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), _IS_TEXT
]
Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=8000), _IS_TEXT
]
Offset = Annotated[int, Query(ge=0, le=1_000_000)]
Limit = Annotated[int, Query(ge=1, le=200)]
Search = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]


@dataclass(frozen=True)
class Pair:
    door: Door
    address: Address
    now: datetime
    zone: str

    @property
    def today(self) -> date:
        return self.now.astimezone(ZoneInfo(self.zone)).date()

    async def ask(self, query: contracts.Query[AnswerT]) -> AnswerT:
        return await self.door.mesh.client.ask(self.address.pair, self.now, query)

    async def run(self, input: Edit | Recherche) -> tuple[int, list[Event]]:
        """Queue the input like a message, and return its turn with what that brought about."""
        turn = await self.door.send(self.address, input, zone=self.zone)
        await self.door.settled(self.address, turn)
        return turn, [e.data for e in await events_of_turn(self.door, self.address.pair, turn)]

    async def edit(self, edit: Edit) -> EditOutcome:
        return edits.outcome(*await self.run(edit))

    async def order(self, form: OrderForm) -> EditOutcome:
        return await self.edit(Edit(formulare=(form,)))


async def _pair(door: TheDoor, address: OwnAddress) -> Pair:
    known, now = await door.whereabouts(address.user, address.character), datetime.now(UTC)
    return Pair(door, address, max(now, known.clock or now), known.zone)


OwnPair = Annotated[Pair, Depends(_pair)]


def _in_zone(pair: OwnPair, zone: Annotated[str | None, Query(max_length=64)] = None) -> Pair:
    return replace(pair, zone=checked_zone(zone)) if zone else pair


LocalPair = Annotated[Pair, Depends(_in_zone)]
"""For routes about days. As in the chat, the zone of a change becomes the user's."""
