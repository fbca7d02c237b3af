"""The gateway's web application."""

import asyncio

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from novaberg_gateway.domain.rate import RateLimit
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.host import Host
from novaberg_gateway.http import chat, health, operations, pages
from novaberg_gateway.http.api import (
    account,
    birthdays,
    calendar,
    conversation,
    description,
    directives,
    facts,
    feelings,
    forgetting,
    memories,
    notes,
    recherche,
    reminders,
    session,
)
from novaberg_gateway.http.errors import error_response, http_error_response, invalid_response
from novaberg_gateway.http.limits import BodyLimit
from novaberg_gateway.http.origin import SameOrigin
from novaberg_gateway.ical import routes as ical
from novaberg_gateway.imports import routes as imports
from novaberg_gateway.mcp_server import routes as mcp_server
from novaberg_gateway.openai_api import routes as openai_api
from novaberg_gateway.push import routes as push
from novaberg_mesh import Unavailable

_API = (
    session,
    account,
    conversation,
    reminders,
    facts,
    recherche,
    calendar,
    birthdays,
    feelings,
    forgetting,
    notes,
    directives,
    memories,
)


def create_app(door: Door, public_url: str | None = None, host: Host | None = None) -> FastAPI:
    app = FastAPI(title="Novaberg", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.door = door
    app.state.rate = RateLimit(door.gateway.tuning.messages_per_minute)
    app.state.public_url = public_url
    app.state.host, app.state.upkeep = host, asyncio.Lock()
    app.add_middleware(BodyLimit)
    app.add_middleware(SameOrigin, public_url=public_url)
    app.add_middleware(pages.StrictHeaders)
    app.add_exception_handler(Refused, error_response)
    app.add_exception_handler(Unavailable, error_response)
    app.add_exception_handler(HTTPException, http_error_response)
    app.add_exception_handler(RequestValidationError, invalid_response)
    app.include_router(health.router)
    app.include_router(operations.router)
    app.include_router(chat.router)
    app.include_router(openai_api.router)
    app.include_router(mcp_server.router)
    app.include_router(ical.router)
    app.include_router(push.router)
    app.include_router(imports.router)
    for module in (*_API, description, pages):
        app.include_router(module.router)
    app.mount("/web", pages.files)
    return app
