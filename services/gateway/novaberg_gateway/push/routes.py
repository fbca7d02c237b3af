"""The caller's address for reminders."""

import asyncio
from datetime import UTC, datetime
from uuid import uuid4

import httpx
from fastapi import APIRouter
from pydantic import BaseModel, Field

from novaberg_contracts import Value
from novaberg_gateway.domain.closing import TEST_PUSH
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.api.pair import COUNTED
from novaberg_gateway.http.auth import Caller, OwnAddress, TheDoor
from novaberg_gateway.push import delivery, queue
from novaberg_gateway.push.message import Push, checked_url
from novaberg_gateway.push.network import NotPublic, public_address

router = APIRouter(prefix="/api/push", tags=["account"])


class Target(BaseModel):
    url: str = Field(max_length=2000)
    webhook: bool = False
    """Send JSON, not text."""


class PushAddress(Value):
    url: str | None = None
    webhook: bool = False


class Tried(Value):
    failure: str | None
    """Such as "HTTP 404" or "ConnectError"; null if the receiver took it."""


@router.get("")
async def read_address(caller: Caller, door: TheDoor) -> PushAddress:
    row = await queue.address_of(door.db, caller.user)
    return PushAddress(url=row.url, webhook=row.webhook) if row else PushAddress()


@router.put("", dependencies=COUNTED, status_code=204)
async def set_address(body: Target, caller: Caller, door: TheDoor) -> None:
    """Only an operator may name a host that is not on the public internet."""
    url = checked_url(body.url)
    if not caller.operator:
        await _require_public(httpx.URL(url))
    await queue.set_address(
        door.db, caller.user, url, webhook=body.webhook, public_only=not caller.operator
    )


@router.delete("", status_code=204)
async def remove_address(caller: Caller, door: TheDoor) -> None:
    await queue.remove_address(door.db, caller.user)


@router.post("/test", dependencies=COUNTED)
async def send_test(address: OwnAddress, door: TheDoor) -> Tried:
    """Send one message to the stored address, and say how that went."""
    if (row := await queue.address_of(door.db, address.user)) is None:
        raise Refused("not_found", "there is no address; PUT one to /api/push")
    push = Push(
        # A receiver drops a second request with the same key.
        pair=uuid4().hex,
        turn=0,
        attempts=1,
        url=row.url,
        webhook=row.webhook,
        user=address.user,
        character=address.character,
        at=datetime.now(UTC),
        titles=["Novaberg"],
        text=TEST_PUSH,
        public_only=row.public_only,
    )
    return Tried(failure=await delivery.failure_of(push))


async def _require_public(url: httpx.URL) -> None:
    try:
        await asyncio.wait_for(public_address(url), delivery.TIMEOUT.total_seconds())
    except NotPublic:
        raise Refused(
            "forbidden", "only an operator may name a host in a private network"
        ) from None
    except OSError:
        raise Refused("bad_request", "the address's host is unknown; check its spelling") from None
