"""One user at the WebSocket, who reconnects and sends again until each message is answered."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from chaos.workload import Line, Pace
from novaberg.local.process import HOST
from novaberg_contracts.frames import ReplyFrame

RETRY_SECONDS = 1.0
RESEND_SECONDS = 10.0


@dataclass
class Record:
    """What one user sent and was told."""

    user: str
    lines: list[Line]
    accepted: dict[str, set[int]] = field(default_factory=dict)
    """By message id: every turn that it was said to have."""
    replies: list[ReplyFrame] = field(default_factory=list)
    troubles: Counter[str] = field(default_factory=Counter)


class Client:
    def __init__(self, record: Record, token: str, ports: Sequence[int]) -> None:
        self.record, self._token, self._ports = record, token, cycle(ports)
        self._socket: ClientConnection | None = None
        self._news = asyncio.Event()

    async def talk(self, pace: Pace) -> None:
        """Every other message follows at once, without waiting for the reply to the one before."""
        for number, line in enumerate(self.record.lines):
            await pace.take()
            await self._send(line)
            while number % 2 and not any(reply.id == line.id for reply in self.record.replies):
                await self._next_news()

    async def listen(self) -> None:
        """Stay connected, to one gateway after the other."""
        headers = {"Authorization": f"Bearer {self._token}"}
        while True:
            after = self.record.replies[-1].turn if self.record.replies else 0
            url = f"ws://{HOST}:{next(self._ports)}/ws/chat?after={after}&holdings=false"
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=headers, proxy=None) as self._socket:
                    self.record.troubles["connections"] += 1
                    async for frame in self._socket:
                        self._hear(frame)
            self._socket = None
            self._news.set()
            await asyncio.sleep(RETRY_SECONDS)

    async def _send(self, line: Line) -> None:
        frame = json.dumps({"type": "message", "id": line.id, "text": line.text})
        while line.id not in self.record.accepted:
            socket, refusals = self._socket, self.record.troubles["refusals"]
            if socket:
                self.record.troubles["messages sent"] += 1
                with suppress(WebSocketException, TimeoutError):
                    async with asyncio.timeout(RESEND_SECONDS):
                        await socket.send(frame)
                        while self._is_pending(line, socket, refusals):
                            await self._next_news()
            if line.id not in self.record.accepted:
                await asyncio.sleep(RETRY_SECONDS)

    def _is_pending(self, line: Line, socket: ClientConnection, refusals: int) -> bool:
        unrefused = self.record.troubles["refusals"] == refusals
        return unrefused and self._socket is socket and line.id not in self.record.accepted

    async def _next_news(self) -> None:
        self._news.clear()
        await self._news.wait()

    def _hear(self, raw: str | bytes) -> None:
        match json.loads(raw):
            case {"type": "accepted", "id": id, "turn": turn}:
                self.record.accepted.setdefault(id, set()).add(turn)
            case {"type": "reply"} as frame:
                self.record.replies.append(ReplyFrame.model_validate(frame))
            case {"type": "error"}:
                self.record.troubles["refusals"] += 1
        self._news.set()
