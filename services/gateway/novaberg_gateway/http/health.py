"""Whether the whole mesh is ready."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from novaberg_contracts.services import SERVICES
from novaberg_gateway.http.auth import door_of

router = APIRouter()


@router.get("/health", summary="200 when every service is ready, else 503")
async def health(request: Request) -> JSONResponse:
    client = door_of(request).mesh.client
    ready = all(await asyncio.gather(*map(client.is_ready, SERVICES)))
    return JSONResponse({"ready": ready}, 200 if ready else 503)
