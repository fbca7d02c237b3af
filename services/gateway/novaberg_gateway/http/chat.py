"""The chat WebSocket."""

import asyncio
import contextlib
import time
from contextlib import aclosing, nullcontext
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import from_json

from novaberg_contracts import Value
from novaberg_contracts.frames import AcceptedFrame, MessageFrame
from novaberg_contracts.gateway import Message
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.feed import Feed
from novaberg_gateway.http.auth import door_of, identify
from novaberg_gateway.http.errors import error_frame
from novaberg_gateway.notices import Notices
from novaberg_gateway.store.addresses import Address
from novaberg_mesh import Unavailable

POLICY_VIOLATION = 1008
TRY_AGAIN_LATER = 1013

router = APIRouter()


@router.websocket("/ws/chat")
async def chat(
    socket: WebSocket,
    character: str = "nova",
    after: Annotated[int | None, Query(ge=0)] = None,
    holdings: bool = True,
    notices: bool = False,
) -> None:
    door = door_of(socket)
    caller = await identify(socket)
    address, news = await door.address(caller.user, character), Notices() if notices else None
    async with (
        door.feed(address, after, holdings=holdings) as feed,
        news.opened(door.mesh.client, address.pair, caller.device) if news else nullcontext(),
    ):
        await socket.accept()
        await Connection(socket, address, feed).serve(news)


class Connection:
    def __init__(self, socket: WebSocket, address: Address, feed: Feed) -> None:
        self._socket, self._address, self._feed = socket, address, feed
        # Held while a message is stored, so that `accepted` comes before that turn's other frames.
        self._order = asyncio.Lock()

    async def serve(self, notices: Notices | None) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._read())
                group.create_task(self._write())
                if notices:
                    group.create_task(self._notify(notices))
        except* WebSocketDisconnect:
            pass
        except* (Refused, Unavailable) as ended:
            frame = error_frame(ended.exceptions[0])
            with contextlib.suppress(WebSocketDisconnect):
                await self._send(frame)
                await self._socket.close(
                    TRY_AGAIN_LATER if frame.code == "unavailable" else POLICY_VIOLATION
                )

    async def _read(self) -> None:
        while (received := await self._socket.receive())["type"] != "websocket.disconnect":
            raw = received.get("text") or received.get("bytes") or ""
            async with self._order:
                try:
                    await self._send(await self._accept(_parse(raw)))
                except (Refused, Unavailable) as error:
                    if isinstance(error, Refused) and error.code == "unauthorized":
                        raise
                    await self._send(error_frame(error, _id_in(raw)))
        raise WebSocketDisconnect

    async def _accept(self, frame: MessageFrame) -> AcceptedFrame:
        await identify(self._socket)
        self._socket.app.state.rate.count(self._address.user, time.monotonic())
        message = Message(id=frame.id, text=frame.text)
        turn = await door_of(self._socket).send(self._address, message, zone=frame.zone)
        return AcceptedFrame(id=frame.id, turn=turn)

    async def _write(self) -> None:
        checked = None
        async with aclosing(self._feed.frames()) as frames:
            async for frame in frames:
                # A revoked token must stop listening too.
                if frame.turn != checked:
                    await identify(self._socket)
                    checked = frame.turn
                async with self._order:
                    await self._send(frame)

    async def _notify(self, notices: Notices) -> None:
        while True:
            frames = await notices.next()
            await identify(self._socket)
            async with self._order:
                for frame in frames:
                    await self._send(frame)

    async def _send(self, frame: Value) -> None:
        await self._socket.send_text(frame.model_dump_json())


def _parse(raw: str | bytes) -> MessageFrame:
    try:
        return MessageFrame.model_validate_json(raw)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['loc'][0]}: {first['msg']}" if first["loc"] else first["msg"]
        example = '{"type": "message", "id": "1", "text": "Hallo"}'
        raise Refused("bad_request", f"{cause}; send a frame such as {example}") from None


def _id_in(raw: str | bytes) -> str | None:
    try:
        found = from_json(raw)["id"]
    except (ValueError, TypeError, KeyError):
        return None
    return str(found)[:200] if isinstance(found, str | int) else None
