"""The caller's account as a whole: its export, and its end."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import IO

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from novaberg_contracts import Value
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.host import Busy, Host
from novaberg_gateway.http.api.pair import COUNTED
from novaberg_gateway.http.auth import COOKIE, Caller

CHUNK_BYTES = 1 << 16

router = APIRouter(prefix="/api", tags=["account"])


class Account(Value):
    self_service: bool
    """Whether the account can be exported and erased through this gateway now."""


class Erasure(BaseModel):
    user: str = Field(max_length=200)
    """The caller's own name, as a confirmation."""


@router.get("/account")
async def read_account(request: Request, _: Caller) -> Account:
    return Account(self_service=await _able_host(request) is not None)


@router.get("/account/export", dependencies=COUNTED, response_class=StreamingResponse)
async def export_account(request: Request, caller: Caller) -> StreamingResponse:
    """What `novaberg export` writes."""
    # Through a file, so that a failure is an error, and a slow download holds up no turn.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        async with _alone(request) as host:
            await host.export(caller.user, file)
        on_failure.pop_all()
    headers = {
        "Content-Length": str(file.tell()),
        "Content-Disposition": f'attachment; filename="novaberg-{datetime.now(UTC):%F}.jsonl"',
    }
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/jsonl")


@router.delete("/account", dependencies=COUNTED, status_code=204)
async def erase_account(
    body: Erasure, request: Request, caller: Caller, response: Response
) -> None:
    """What `novaberg erase` does. It cannot be undone."""
    if body.user != caller.user:
        raise Refused("bad_request", "`user` must be your own name; nothing was erased")
    async with _alone(request) as host:
        await host.erase(caller.user)
    response.delete_cookie(COOKIE)


async def _able_host(request: Request) -> Host | None:
    host: Host | None = request.app.state.host
    return host if host and await host.can_export_and_erase() else None


@asynccontextmanager
async def _alone(request: Request) -> AsyncIterator[Host]:
    """One at a time, as each keeps several of the gateway's few connections to Postgres."""
    if (host := await _able_host(request)) is None:
        raise Refused(
            "unavailable",
            "this gateway reaches only its own tables, and no `novaberg compact --watch` answers; "
            "ask an operator to start it, or to run `novaberg export` or `novaberg erase`",
        )
    upkeep: asyncio.Lock = request.app.state.upkeep
    if upkeep.locked():
        raise Busy
    async with upkeep:
        yield host


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
