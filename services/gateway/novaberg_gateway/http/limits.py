"""Refuses an oversized request body before anything parses it."""

from collections.abc import Callable
from typing import TypeVar

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from novaberg_contracts.frames import MAX_FRAME_BYTES

EndpointT = TypeVar("EndpointT", bound=Callable[..., object])

_LIMITS: dict[object, int] = {}


def body_limit(size: int) -> Callable[[EndpointT], EndpointT]:
    """Lets one route take that many bytes instead of 1 MiB."""

    def allow(endpoint: EndpointT) -> EndpointT:
        _LIMITS[endpoint] = size
        return endpoint

    return allow


class BodyLimit:
    """Checks when the body is first read, as only then is the route known."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        def check(size: int) -> None:
            if size > (limit := _LIMITS.get(scope.get("endpoint"), MAX_FRAME_BYTES)):
                # FastAPI turns any other exception from reading a body into a 400.
                raise HTTPException(413, f"the body is over {limit:,} bytes; send less at once")

        async def limited() -> Message:
            nonlocal received
            check(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        await self._app(scope, limited if scope["type"] == "http" else receive, send)
