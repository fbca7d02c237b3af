"""Signing in with a link, and the caller's devices."""

from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from novaberg_contracts import Value
from novaberg_gateway.domain.checks import known_characters
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.host import Host
from novaberg_gateway.http.api.pair import COUNTED, Name
from novaberg_gateway.http.auth import COOKIE, Caller, TheDoor, identify_despite_outage
from novaberg_gateway.store.accounts import DeadLink, Device
from novaberg_gateway.store.site import sign_in_link

LONGEST_COOKIE_SECONDS = 400 * 24 * 3600
LOOPBACK = ("127.0.0.1", "::1", "localhost")

router = APIRouter(prefix="/api", tags=["session"])


class SignIn(BaseModel):
    secret: str = Field(max_length=200)
    device: Name = "Browser"


class Session(Value):
    user: str
    operator: bool
    device: str
    characters: dict[str, str]
    """Their names, by the id that `character` takes."""


class Invitation(Value):
    id: str
    url: str
    qr: tuple[str, ...]
    """The rows of its QR code, with 1 for dark and without the border."""
    local: bool
    """The address works only on the gateway's machine."""


@router.post("/session", status_code=204, openapi_extra={"security": []})
async def sign_in(body: SignIn, request: Request, door: TheDoor) -> Response:
    """Spend a link's secret, and set the cookie. A 401 has `link`: why it is of no use."""
    try:
        token = await door.accounts.redeem(body.secret, body.device)
    except DeadLink as dead:
        return JSONResponse({"code": dead.code, "message": str(dead), "link": dead.state}, 401)
    if replaced := request.cookies.get(COOKIE):
        await door.accounts.end_session(replaced)
    response = Response(status_code=204)
    response.set_cookie(
        COOKIE,
        token,
        max_age=LONGEST_COOKIE_SECONDS,
        httponly=True,
        samesite="strict",
        # Behind a proxy, only the browser knows whether it came by TLS.
        secure=request.headers.get("origin", request.url.scheme).startswith("https"),
    )
    return response


@router.get("/session", response_model=Session)
async def read_session(request: Request, door: TheDoor) -> Session | Response:
    """A 401 on the gateway's own machine has `command`, which prints a link."""
    try:
        caller = await identify_despite_outage(request)
    except Refused as refusal:
        body = {"code": refusal.code, "message": str(refusal), **_way_in(request)}
        return JSONResponse(body, 401, {"WWW-Authenticate": "Bearer"})
    known = known_characters(door.mesh.settings.characters)
    names = {key: character.name for key, character in known.items()}
    return Session(
        user=caller.user, operator=caller.operator, device=caller.device, characters=names
    )


@router.get("/devices")
async def list_devices(caller: Caller, door: TheDoor) -> list[Device]:
    return await door.accounts.devices(caller.user)


@router.post("/devices", dependencies=COUNTED)
async def add_device(request: Request, caller: Caller, door: TheDoor) -> Invitation:
    """A link that signs in one more device, with the caller's rights."""
    device, secret = await door.accounts.add_device(caller.user, operator=caller.operator)
    site = request.app.state.public_url or request.headers.get("origin", str(request.base_url))
    url = sign_in_link(site, secret)
    rows = tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix)
    return Invitation(id=device, url=url, qr=rows, local=urlsplit(url).hostname in LOOPBACK)


@router.delete("/devices/{device}", status_code=204)
async def revoke_device(
    device: Annotated[str, Path(pattern=r"^\w+$")],
    caller: Caller,
    door: TheDoor,
    response: Response,
) -> None:
    """Revoking the caller's own device signs it out."""
    await door.accounts.revoke(caller.user, device)
    if device == caller.device:
        response.delete_cookie(COOKIE)


def _way_in(request: Request) -> dict[str, str]:
    """The command holds this machine's paths, which are of no use to anyone elsewhere."""
    host: Host | None = request.app.state.host
    is_here = request.client and {request.client.host, request.url.hostname} <= set(LOOPBACK)
    return {"command": host.sign_in_command} if is_here and host and host.sign_in_command else {}
