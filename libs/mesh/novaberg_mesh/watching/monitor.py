"""The health and metrics of one process, on a port of its own."""

import socket
from contextlib import AbstractAsyncContextManager
from ipaddress import ip_address
from secrets import compare_digest

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.hosting.asgi import serving_app
from novaberg_mesh.watching.health import check_health, consumer_lag
from novaberg_mesh.watching.metrics import Metrics

_REFUSAL = {
    "code": "unauthorized",
    "message": "set NOVABERG_METRICS_TOKEN, and send it as `Authorization: Bearer TOKEN`",
}


def monitoring(
    listener: socket.socket, *processors: Processor
) -> AbstractAsyncContextManager[None]:
    """Users' tokens lie in the gateway's schema, so the metrics have a token of their own."""
    token, client = processors[0].settings.metrics_token, processors[0].client
    is_loopback = ip_address(listener.getsockname()[0]).is_loopback

    def may_read(request: Request) -> bool:
        sent = request.headers.get("authorization", "")
        return compare_digest(sent.encode(), f"Bearer {token}".encode()) if token else is_loopback

    async def alive(_: Request) -> Response:
        return JSONResponse({"alive": True})

    async def health(_: Request) -> Response:
        ready = not any([(await check_health(each)).problems for each in processors])
        return JSONResponse({"ready": ready}, 200 if ready else 503)

    async def metrics(request: Request) -> Response:
        if not may_read(request):
            return JSONResponse(_REFUSAL, 401, {"WWW-Authenticate": "Bearer"})
        # The lag of every service, as one that is down cannot report its own.
        lag = await consumer_lag(client)
        return Metrics([await check_health(each) for each in processors], lag).response()

    routes = [Route("/alive", alive), Route("/health", health), Route("/metrics", metrics)]
    return serving_app(Starlette(routes=routes), listener, ws="none")
