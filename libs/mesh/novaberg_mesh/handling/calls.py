"""The requests of one run of a handler, recorded with their answers."""

import asyncio
import hashlib
from datetime import datetime
from typing import Any, Protocol

from pydantic import BaseModel, JsonValue

from novaberg_contracts import Query
from novaberg_contracts.envelope import Call
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling.ports import Port
from novaberg_mesh.watching.logs import describe, log, log_fault
from novaberg_models.chat import ModelClient, ModelError


class Outside(Protocol):
    """All that a handler can reach beyond its own store. A replay answers from the record."""

    model: ModelClient | None

    async def ask(self, query: Query[Any]) -> Call: ...

    async def read(self, port: Port[Any, Any], request: BaseModel) -> Call: ...

    async def send(self, subject: str, body: bytes) -> None: ...


def digest(request: BaseModel) -> str:
    return hashlib.blake2b(request.model_dump_json().encode(), digest_size=8).hexdigest()


async def call_readers(port: Port[Any, Any], request: BaseModel, model: ModelClient | None) -> Call:
    """Ask the language model if there is one, and the embedded reader if that gives nothing."""
    call = Call(name=port.name, digest=digest(request), engine="embedded")
    if model is not None and port.llm is not None:
        try:
            if (answer := await port.llm(model, request)) is not None:
                recorded = _without_nul(answer.model_dump(mode="json"))
                return call.model_copy(update={"engine": "llm", "answer": recorded})
        except Exception as error:
            cause = (
                f"{type(error).__name__}: {error}"
                if isinstance(error, ModelError)
                else describe(error)
            )
            log.error("the embedded reader stands in for the model", port=port.name, cause=cause)
            call = call.model_copy(update={"fallback": cause})
    try:
        if port.threaded:
            answer = await asyncio.to_thread(port.embedded, request)
        else:
            answer = port.embedded(request)
    except Exception as error:
        log_fault(f"the embedded reader of {port.name} failed", error)
        return call.model_copy(update={"error": describe(error)})
    return call.model_copy(update={"answer": answer.model_dump(mode="json")})


def _without_nul(value: JsonValue) -> JsonValue:
    """A model can write a NUL character, which Postgres cannot store."""
    if isinstance(value, dict):
        return {key: _without_nul(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nul(item) for item in value]
    return value.replace("\x00", "") if isinstance(value, str) else value


class LiveOutside:
    """The running mesh, as seen from one input."""

    def __init__(
        self,
        client: Client,
        model: ModelClient | None,
        pair: str,
        at: datetime,
        earlier: "LiveOutside | None" = None,
    ) -> None:
        self._client, self.model, self._pair, self._at = client, model, pair, at
        self._readings: dict[tuple[str, str], Call] = earlier._readings if earlier else {}

    async def ask(self, query: Query[Any]) -> Call:
        call = Call(
            name=query.query_type, digest=digest(query), request=query.model_dump(mode="json")
        )
        try:
            answer = await self._client.request(self._pair, self._at, query)
        except Unavailable as error:
            log.error("a query failed", query=query.query_type, cause=str(error))
            return call.model_copy(update={"error": str(error)})
        return call.model_copy(update={"answer": answer})

    async def read(self, port: Port[Any, Any], request: BaseModel) -> Call:
        # A handler that must decide again does not pay for the same model call twice.
        key = (port.name, digest(request))
        if key not in self._readings:
            self._readings[key] = await call_readers(port, request, self.model)
        return self._readings[key]

    async def send(self, subject: str, body: bytes) -> None:
        await self._client.send(subject, body)
