"""`/v1/models` and `/v1/chat/completions`. The model is the character."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from novaberg_contracts.frames import ReplyFrame, SentenceFrame, gap_after
from novaberg_contracts.gateway import Message
from novaberg_gateway.domain.checks import checked_character, known_characters
from novaberg_gateway.feed import Feed
from novaberg_gateway.http.auth import Caller, TheDoor, count_message
from novaberg_gateway.http.limits import body_limit
from novaberg_gateway.openai_api.history import Said, read_request
from novaberg_gateway.openai_api.protocol import ChatRequest, Completion, ProtocolRoute
from novaberg_gateway.openai_api.repeats import place

MAX_CHAT_BYTES = 200_000_000
"""Open WebUI sends all photos of a chat with each message, at about 5 MB each."""

router = APIRouter(prefix="/v1", tags=["openai"], route_class=ProtocolRoute)


async def _until_sent() -> AsyncIterator[AsyncExitStack]:
    async with AsyncExitStack() as resources:
        yield resources


@router.get("/models")
async def list_models(door: TheDoor) -> dict[str, Any]:
    names = known_characters(door.mesh.settings.characters)
    return {"object": "list", "data": [_model(name) for name in names]}


@router.get("/models/{name}")
async def read_model(door: TheDoor, name: str) -> dict[str, Any]:
    checked_character(name, door.mesh.settings.characters)
    return _model(name)


@router.post("/chat/completions")
@body_limit(MAX_CHAT_BYTES)
async def complete_chat(
    body: ChatRequest,
    request: Request,
    door: TheDoor,
    caller: Caller,
    resources: Annotated[AsyncExitStack, Depends(_until_sent)],
) -> Response:
    """The last user message is the turn. It is in the log before the response begins."""
    address = await door.address(caller.user, body.model.strip().lower())
    said = read_request(body)
    if not isinstance(said, Said):
        return await _respond(body, _fixed(said))
    await count_message(request, caller)
    placed = await place(door.db, address.pair, said)
    if placed.repeats and said.answered:
        return await _respond(body, _fixed(""))
    feed = await resources.enter_async_context(door.feed(address, placed.after, holdings=False))
    message = Message(id=placed.message_id, text=said.text)
    turn = placed.repeats or await door.send(address, message)
    pieces = _pieces(feed, turn, early=bool(body.stream))
    return await _respond(body, await resources.enter_async_context(aclosing(pieces)))


def remainder(reply: str, sent: Sequence[str]) -> str:
    """What a stream still lacks. It cannot take a sentence back, so another reply follows whole."""
    rest = reply
    for sentence in sent:
        if not rest.lstrip().startswith(sentence):
            return f"\n\n{reply}"
        rest = rest.lstrip().removeprefix(sentence)
    return rest


async def _pieces(feed: Feed, turn: int, *, early: bool) -> AsyncGenerator[str, None]:
    sent: list[str] = []
    gap = ""
    async with aclosing(feed.frames()) as frames:
        async for frame in frames:
            if frame.turn == turn and isinstance(frame, ReplyFrame):
                yield remainder(frame.text, sent)
                return
            if frame.turn == turn and isinstance(frame, SentenceFrame) and early:
                sent.append(frame.text.strip())
                yield gap + sent[-1]
                gap = frame.text[len(frame.text.rstrip()) :] + gap_after(frame.text)


async def _fixed(text: str) -> AsyncIterator[str]:
    yield text


async def _respond(body: ChatRequest, pieces: AsyncIterator[str]) -> Response:
    completion = Completion(body.model)
    if not body.stream:
        return JSONResponse(completion.whole("".join([piece async for piece in pieces])))

    async def events() -> AsyncIterator[str]:
        yield completion.chunk(role="assistant", content="")
        async for piece in pieces:
            if piece:
                yield completion.chunk(content=piece)
        yield completion.chunk("stop")
        yield "data: [DONE]\n\n"

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=headers)


def _model(name: str) -> dict[str, Any]:
    return {"id": name, "object": "model", "created": 0, "owned_by": "novaberg"}
