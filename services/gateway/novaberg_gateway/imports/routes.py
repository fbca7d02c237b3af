"""Uploading contacts and chats, and taking an import back."""

import asyncio
import tempfile
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Request

from novaberg_contracts import Value
from novaberg_contracts.imports import Lookalikes
from novaberg_gateway.http.api.pair import COUNTED
from novaberg_gateway.http.auth import OwnAddress, TheDoor
from novaberg_gateway.http.limits import body_limit
from novaberg_gateway.imports.chat_files import MAX_HISTORY_BYTES
from novaberg_gateway.imports.importing import Importer
from novaberg_gateway.imports.report import ImportReport
from novaberg_gateway.imports.vcard_lines import MAX_CONTACTS_BYTES
from novaberg_gateway.store.imported import Import, imports_of

router = APIRouter(prefix="/api", tags=["imports"])


async def _importer(door: TheDoor, address: OwnAddress) -> Importer:
    return Importer(door, address)


OwnImporter = Annotated[Importer, Depends(_importer)]
Preview = Annotated[bool, Query(description="Only count what would be imported.")]


class Imports(Value):
    imports: tuple[Import, ...]


class Withdrawn(Value):
    removed: int


def _file(*kinds: str) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {kind: {} for kind in kinds}}}


@router.post("/contacts/import", dependencies=COUNTED, openapi_extra=_file("text/vcard"))
@body_limit(MAX_CONTACTS_BYTES)
async def import_contacts(
    request: Request, importer: OwnImporter, preview: Preview = False
) -> ImportReport:
    """Reads the vCard file in the body. Reading it again adds only what is new."""
    plan = await importer.plan_contacts(await request.body())
    return plan.report if preview else await importer.carry_out(plan)


@router.post(
    "/history/import",
    dependencies=COUNTED,
    openapi_extra=_file("application/zip", "application/json"),
)
@body_limit(MAX_HISTORY_BYTES)
async def import_history(
    request: Request, importer: OwnImporter, preview: Preview = False
) -> ImportReport:
    """Reads the export of ChatGPT or Open WebUI in the body, and answers when it is done."""
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            await asyncio.to_thread(file.write, chunk)
        plan = await importer.plan_history(file)
    return plan.report if preview else await importer.carry_out(plan)


@router.get("/imports")
async def list_imports(door: TheDoor, address: OwnAddress) -> Imports:
    """The newest first, each with how far it has got."""
    return Imports(imports=tuple(await imports_of(door.db, address.pair)))


@router.delete("/imports/{import_id}", dependencies=COUNTED)
async def undo_import(import_id: UUID, importer: OwnImporter) -> Withdrawn:
    """Removes all that the import brought. What the user has told since stays."""
    return Withdrawn(removed=await importer.undo(import_id))


@router.get("/contacts/lookalikes")
async def list_lookalikes(importer: OwnImporter) -> Lookalikes:
    """Contacts who may be someone she knows. `POST /api/entities/ID/merge` makes them one."""
    return await importer.lookalikes()
