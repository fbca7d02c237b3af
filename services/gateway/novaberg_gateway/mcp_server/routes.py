"""`/mcp`: checks the token as any route does, and hands the request to the SDK."""

import asyncio
from functools import partial
from importlib import import_module

from fastapi import APIRouter, Request, Response
from starlette.types import Receive, Scope, Send

from novaberg_gateway.http.auth import Caller, OwnAddress, TheDoor, count_message
from novaberg_gateway.mcp_server.memory import Memory

router = APIRouter(include_in_schema=False)


class _FromSdk(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The SDK takes 30 MB and seconds to load, so only a gateway that is asked for it does.
        sdk = await asyncio.to_thread(import_module, "novaberg_gateway.mcp_server.sdk")
        await sdk.serve(scope, receive, send)


@router.api_route("/mcp", methods=["GET", "POST", "DELETE"])
async def mcp(request: Request, door: TheDoor, caller: Caller, address: OwnAddress) -> Response:
    request.state.memory = Memory(door, address, partial(count_message, request, caller))
    return _FromSdk()
