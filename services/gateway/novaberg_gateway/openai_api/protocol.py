"""The protocol's requests, answers and errors."""

import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.auth import identify
from novaberg_gateway.http.errors import STATUS, error_frame
from novaberg_mesh import Unavailable

_KINDS = {401: "authentication_error", 429: "rate_limit_error", 503: "server_error"}
_CODES = {401: "invalid_api_key", 404: "model_not_found"}


class Part(BaseModel):
    type: str
    text: str | None = None


class ChatMessage(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        """Images and other parts are left out."""
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text).strip()
        return (self.content or "").strip()


class ResponseFormat(BaseModel):
    type: str = "text"


class ChatRequest(BaseModel):
    """Sampling settings and tools are taken and ignored."""

    model: str
    messages: list[ChatMessage] = Field(min_length=1)
    stream: bool | None = False
    response_format: ResponseFormat | None = None


@dataclass(frozen=True)
class Completion:
    model: str
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def whole(self, text: str) -> dict[str, Any]:
        message = {"role": "assistant", "content": text}
        return self._body("chat.completion", message=message, finish_reason="stop")

    def chunk(self, finish_reason: str | None = None, **delta: str) -> str:
        body = self._body("chat.completion.chunk", delta=delta, finish_reason=finish_reason)
        return f"data: {json.dumps(body)}\n\n"

    def _body(self, kind: str, **choice: object) -> dict[str, Any]:
        return {**vars(self), "object": kind, "choices": [{"index": 0, **choice}]}


class ProtocolRoute(APIRoute):
    """Asks for a token, and gives every refusal the shape that the protocol's clients read."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def handle_errors(request: Request) -> Response:
            try:
                # Before the body is read, which may be large.
                await identify(request)
                return await handle(request)
            except (Refused, Unavailable) as error:
                frame = error_frame(error)
                return _error(STATUS[frame.code], frame.message, frame.code)
            except HTTPException as error:
                code = "too_long" if error.status_code == STATUS["too_long"] else "bad_request"
                return _error(error.status_code, error.detail, code)
            except RequestValidationError as error:
                first = error.errors()[0]
                is_field = first["type"] != "json_invalid"
                param = ".".join(map(str, first["loc"][1:5])) if is_field else ""
                return _error(400, f"{param or 'body'}: {first['msg']}", "bad_request", param)

        return handle_errors


def _error(status: int, message: str, code: str, param: str | None = None) -> JSONResponse:
    error = {
        "message": message,
        "type": _KINDS.get(status, "invalid_request_error"),
        "param": param or None,
        "code": _CODES.get(status, code),
    }
    headers = {"WWW-Authenticate": "Bearer"} if status == STATUS["unauthorized"] else None
    return JSONResponse({"error": error}, status, headers)
