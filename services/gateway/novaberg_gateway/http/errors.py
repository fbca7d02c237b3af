"""Refusals and outages as a client sees them."""

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from novaberg_contracts.frames import ErrorCode, ErrorFrame
from novaberg_gateway.domain.refusal import Refused

STATUS: dict[ErrorCode, int] = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_long": 413,
    "busy": 429,
    "rate_limited": 429,
    "unavailable": 503,
}


def error_frame(error: Exception, message_id: str | None = None) -> ErrorFrame:
    if isinstance(error, Refused):
        return ErrorFrame(code=error.code, message=str(error), id=message_id)
    return ErrorFrame(code="unavailable", message=f"{error}; try again in a moment", id=message_id)


async def error_response(_: HTTPConnection, error: Exception) -> JSONResponse:
    frame = error_frame(error)
    headers = {"WWW-Authenticate": "Bearer"} if frame.code == "unauthorized" else None
    return JSONResponse(frame.model_dump(include={"code", "message"}), STATUS[frame.code], headers)
