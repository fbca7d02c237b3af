"""Refusals and outages as a client sees them."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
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


async def http_error_response(_: HTTPConnection, error: Exception) -> JSONResponse:
    """The framework's own refusals, in the shape of ours."""
    assert isinstance(error, HTTPException)
    codes = (code for code, status in STATUS.items() if status == error.status_code)
    body = {"code": next(codes, "bad_request"), "message": error.detail}
    return JSONResponse(body, error.status_code, error.headers)


async def invalid_response(_: HTTPConnection, error: Exception) -> JSONResponse:
    """Names the first field that is wrong, and never echoes its value."""
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    place, *path = first["loc"]
    field = ".".join(map(str, path)) if path and first["type"] != "json_invalid" else place
    body = {"code": "bad_request", "message": f"{field}: {first['msg']}", "field": field}
    return JSONResponse(body, 422)
