"""Health, metrics and dead letters for operators. Nothing here holds a message's text."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Response

from novaberg_contracts.services import SERVICES
from novaberg_gateway import dead_letters
from novaberg_gateway.domain.health import MeshHealth
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.health import read_health, read_replicas
from novaberg_gateway.http.auth import TheDoor, operator_only
from novaberg_mesh.watching.metrics import Metrics

router = APIRouter(dependencies=[Depends(operator_only)], tags=["operations"])


async def _known(service: str) -> str:
    if service not in SERVICES:
        raise Refused("not_found", f"there is no such service; use {', '.join(SERVICES)}")
    return service


KnownService = Annotated[str, Depends(_known)]


@router.get("/api/health", summary="How each service is doing")
async def mesh_health(door: TheDoor) -> MeshHealth:
    return await read_health(door)


@router.get("/metrics", summary="Every replica's metrics, for Prometheus", response_class=Response)
async def metrics(door: TheDoor) -> Response:
    return Metrics(*await read_replicas(door.mesh.client)).response()


@router.get("/api/dead-letters/{service}", summary="The inputs that a service has set aside")
async def list_dead_letters(
    door: TheDoor,
    service: KnownService,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> dead_letters.Page:
    return await dead_letters.page(door, service, offset, limit)


@router.post(
    "/api/dead-letters/{service}/{letter}/retry",
    summary="Make up for it where that is safe, and else tell the user",
    status_code=202,
)
async def retry_dead_letter(
    door: TheDoor, service: KnownService, letter: UUID
) -> dead_letters.Retried:
    return await dead_letters.retry(door, service, letter)


@router.delete("/api/dead-letters/{service}/{letter}", summary="Discard it", status_code=204)
async def discard_dead_letter(door: TheDoor, service: KnownService, letter: UUID) -> None:
    await dead_letters.discard(door, service, letter)
