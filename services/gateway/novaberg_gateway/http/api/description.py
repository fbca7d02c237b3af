"""The API's description of itself."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, Request

from novaberg_gateway.domain.catalogue import asyncapi
from novaberg_gateway.http.auth import identify

router = APIRouter(dependencies=[Depends(identify)], include_in_schema=False)


@router.get("/api")
@router.get("/api/openapi.json")
async def openapi(request: Request) -> dict[str, Any]:
    described = request.app.openapi()
    schemes = {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    components = {**described["components"], **schemes}
    return {**described, "components": components, "security": [{"token": []}]}


@router.get("/asyncapi")
async def event_catalogue() -> dict[str, Any]:
    return asyncapi(version("novaberg"))
