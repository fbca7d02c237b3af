"""The feed, its keys, and the upload."""

import asyncio
from datetime import UTC, datetime

from fastapi import APIRouter, Depends, Request, Response

from novaberg_contracts import Value
from novaberg_contracts.timeline import Exported, ExportEntries
from novaberg_gateway.http.auth import OwnAddress, TheDoor, count_message, identify
from novaberg_gateway.http.limits import body_limit
from novaberg_gateway.ical import keys
from novaberg_gateway.ical.blocks import MAX_FILE_BYTES
from novaberg_gateway.ical.importing import import_calendar
from novaberg_gateway.ical.result import ImportResult
from novaberg_gateway.ical.writing import write_calendar

CALENDAR = "text/calendar"

router = APIRouter(tags=["calendar"])


class Link(Value):
    url: str


class Revoked(Value):
    revoked: int


@router.get("/calendar.ics", response_class=Response)
@router.head("/calendar.ics", include_in_schema=False)
async def calendar_feed(
    request: Request, door: TheDoor, key: str | None = None, character: str = "nova"
) -> Response:
    """The pair's calendar. An outage is an error: an empty feed would clear the subscriber's."""
    if key is None:
        user = (await identify(request)).user
    else:
        user, character = await keys.owner_of(door.db, key)
    pair, now = (await door.whereabouts(user, character)).pair, datetime.now(UTC)
    entries: list[Exported] = []
    more = True
    while pair and more:
        after = entries[-1].entry.id if entries else None
        page = await door.mesh.client.ask(pair, now, ExportEntries(after=after))
        entries += page.entries
        more = page.more
    text = await asyncio.to_thread(write_calendar, character.capitalize(), entries, now)
    return Response(text, media_type=CALENDAR, headers={"Cache-Control": "no-store"})


@router.post(
    "/api/calendar/import",
    dependencies=[Depends(count_message)],
    openapi_extra={"requestBody": {"required": True, "content": {CALENDAR: {}}}},
)
@body_limit(MAX_FILE_BYTES)
async def upload_calendar(request: Request, door: TheDoor, address: OwnAddress) -> ImportResult:
    """Reads the iCalendar file in the body. Reading it again updates by UID."""
    return await import_calendar(door, address.user, address.character, await request.body())


@router.post("/api/calendar/link")
async def new_calendar_link(request: Request, door: TheDoor, address: OwnAddress) -> Link:
    """The feed's address, with a new key that can only read it."""
    url = request.app.state.public_url or str(request.base_url)
    return Link(url=await keys.new_link(door.db, address, url))


@router.delete("/api/calendar/link")
async def revoke_calendar_links(door: TheDoor, address: OwnAddress) -> Revoked:
    return Revoked(revoked=await keys.revoke_links(door.db, address))
