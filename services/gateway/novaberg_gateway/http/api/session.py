"""Signing in with a link, and the caller's devices."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from novaberg_contracts import Value
from novaberg_gateway.domain.checks import known_characters
from novaberg_gateway.http.api.pair import Name
from novaberg_gateway.http.auth import COOKIE, Caller, CallerDespiteOutage, TheDoor
from novaberg_gateway.store.accounts import DeadLink, Device

LONGEST_COOKIE_SECONDS = 400 * 24 * 3600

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


@router.get("/session")
async def read_session(caller: CallerDespiteOutage, door: TheDoor) -> Session:
    known = known_characters(door.mesh.settings.characters)
    names = {key: character.name for key, character in known.items()}
    return Session(
        user=caller.user, operator=caller.operator, device=caller.device, characters=names
    )


@router.get("/devices")
async def list_devices(caller: Caller, door: TheDoor) -> list[Device]:
    return await door.accounts.devices(caller.user)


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
