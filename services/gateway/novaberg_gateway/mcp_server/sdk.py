"""The tools as the SDK offers them. Their docstrings are what an agent reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import ToolAnnotations
from pydantic import Field
from starlette.types import Receive, Scope, Send

from novaberg_contracts.frames import MAX_FRAME_BYTES
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.http.errors import error_frame
from novaberg_gateway.mcp_server.memory import (
    CalendarLines,
    Mappen,
    Memory,
    NoteLines,
    Recollection,
    Told,
)
from novaberg_mesh import Unavailable

Call = Context[Any, Any]
Keyword = Annotated[str | None, Field(description="Words to search for, in German.")]
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)

server: MCPServer[Any] = MCPServer(
    "Novaberg",
    instructions="The user's long-term memory, calendar and notes. It understands German only.",
    log_level="WARNING",
    subscriptions=False,
)


@server.tool(annotations=ToolAnnotations(read_only_hint=False, open_world_hint=False))
async def tell(text: str, call: Call) -> Told:
    """Say something as the user, in German and in the first person. Statements are remembered,
    orders for the calendar and the notes are carried out, and questions are answered."""
    with _memory(call) as memory:
        return await memory.tell(text)


@server.tool(annotations=_READS)
async def recall(query: str, call: Call) -> Recollection:
    """Find what was said about a subject, with the facts about those whom the German query
    names, or else about the user."""
    with _memory(call) as memory:
        return await memory.recall(query)


@server.tool(annotations=_READS)
async def mappe(call: Call, name: str | None = None) -> Mappen:
    """The dossier of a person, pet, place or thing: all its facts. Without a name, the user's."""
    with _memory(call) as memory:
        return await memory.mappe(name)


@server.tool(annotations=_READS)
async def calendar(
    call: Call,
    period: Annotated[
        str | None, Field(description='In German: "morgen", "im Mai", "3.4.2027 bis 9.4.2027".')
    ] = None,
    keyword: Keyword = None,
) -> CalendarLines:
    """Every occurrence in a period or, without one, the next of each entry. Use `tell` to write."""
    with _memory(call) as memory:
        return await memory.calendar(period, keyword)


@server.tool(annotations=_READS)
async def notes(call: Call, keyword: Keyword = None) -> NoteLines:
    """The user's notes and lists. Use `tell` to write."""
    with _memory(call) as memory:
        return await memory.notes(keyword)


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    """Each request stands alone, so that any replica can take it."""
    server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=MAX_FRAME_BYTES,
        # The gateway has checked the origin and the token; the SDK would allow only localhost.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    manager = server.session_manager
    async with manager.run():
        await manager.handle_request(scope, receive, send)


@contextmanager
def _memory(call: Call) -> Iterator[Memory]:
    request = call.request_context.request
    assert request is not None, "the tools are served over HTTP only"
    try:
        yield request.state.memory
    except (Refused, Unavailable) as error:
        raise ToolError(error_frame(error).message) from None
