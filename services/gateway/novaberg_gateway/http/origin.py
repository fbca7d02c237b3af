"""Keeps pages of other sites from using a browser's access to the gateway."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.errors import error_response


class SameOrigin:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_origin = public_url and "/".join(public_url.lower().split("/")[:3])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and not self._is_own(connection := HTTPConnection(scope)):
            refusal = Refused(
                "forbidden",
                "foreign origin; behind a proxy, start with --public-url",
            )
            await (await error_response(connection, refusal))(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _is_own(self, connection: HTTPConnection) -> bool:
        origin, host = connection.headers.get("origin"), connection.headers.get("host", "").lower()
        return origin is None or origin.lower() in (
            f"http://{host}",
            f"https://{host}",
            self._public_origin,
        )
