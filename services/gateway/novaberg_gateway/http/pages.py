"""The web app's own files, and the headers that keep a browser strict with every response."""

import hashlib
import json
from functools import cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from novaberg_contracts.relations import RELATIONS

FOLDER = Path(__file__).parent.parent / "web"

# The one policy of Trusted Types gives only the worker's address, so no string is parsed as HTML.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "manifest-src 'self'; require-trusted-types-for 'script'; trusted-types worker"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_OFFLINE = (".html", ".js", ".css", ".svg", ".png", ".woff2", ".webmanifest")

router = APIRouter(include_in_schema=False)
files = StaticFiles(directory=FOLDER)


@router.get("/")
async def index() -> FileResponse:
    return FileResponse(FOLDER / "index.html")


@router.get("/web/js/relations.js")
async def relation_labels() -> Response:
    """The one module of the web app that is no file, so that a relation is declared only once."""
    labels = json.dumps({name: relation.label for name, relation in RELATIONS.items()})
    return Response(f"export const RELATIONS = {labels};\n", media_type="text/javascript")


@router.get("/worker.js")
def service_worker() -> Response:
    """At the root, as a worker serves only what lies below it."""
    return Response(_worker(), media_type="text/javascript")


@cache
def _worker() -> str:
    kept = sorted(path for path in FOLDER.rglob("*") if path.suffix in _OFFLINE)
    paths = ["/", "/web/js/relations.js", *(f"/web/{path.relative_to(FOLDER)}" for path in kept)]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in kept)).hexdigest()
    script = (FOLDER / "worker.js").read_text("utf-8")
    return f'const FILES = {json.dumps(paths)};\nconst VERSION = "{version}";\n{script}'


class StrictHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caching = "no-cache" if scope.get("path", "").startswith("/web/") else "no-store"

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in {**_HEADERS, "Cache-Control": caching}.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, with_headers)
