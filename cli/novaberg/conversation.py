"""The chat in the terminal."""

import asyncio
from contextlib import aclosing
from uuid import uuid4

from novaberg.keyboard import typed_lines
from novaberg.session import require_gateway
from novaberg.terminal import notice, say
from novaberg_contracts.frames import ReplyFrame, SentenceFrame, SettledFrame
from novaberg_contracts.gateway import Message
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.door import Door
from novaberg_gateway.feed import Feed, Frame
from novaberg_gateway.store import transcript
from novaberg_gateway.store.addresses import Address
from novaberg_mesh import Mesh, Unavailable

MISSED_REMINDERS = 20


class Screen:
    """Prints sentences as they come. The stored reply counts, so it completes or replaces them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._shown = ""

    def show(self, frame: Frame) -> None:
        match frame:
            case SentenceFrame(text=text):
                gap = "" if self._shown.endswith("\n") else " "
                say(gap + text if self._shown else f"{self._name}: {text}", end="")
                self._shown = f"{self._shown} {text}"
            case ReplyFrame(text=text):
                self._finish(text)
            case SettledFrame(failed=failed) if failed:
                notice(f"That was answered without: {', '.join(failed)}.")

    def _finish(self, reply: str) -> None:
        shown, stored = self._shown.split(), reply.split()
        if not shown:
            say(f"{self._name}: {reply}")
        elif stored[: len(shown)] == shown:
            say("".join(f" {word}" for word in stored[len(shown) :]))
        else:
            say(f"\n{self._name}: {reply}")
        self._shown = ""


async def converse(mesh: Mesh, user: str, character: str, name: str, zone: str | None) -> None:
    await require_gateway(mesh)
    door, screen = Door(mesh), Screen(name)
    address = await door.address(user, character)
    progress = asyncio.Condition()
    settled = 0

    async def listen(feed: Feed) -> None:
        nonlocal settled
        async for frame in feed.frames():
            screen.show(frame)
            if isinstance(frame, SettledFrame):
                async with progress:
                    settled = frame.turn
                    progress.notify()

    async def tell(text: str) -> None:
        try:
            turn = await door.send(address, Message(id=uuid4().hex, text=text), zone=zone)
        except (Refused, Unavailable) as error:
            notice(f"Not sent: {error}")
            return
        async with progress:
            await progress.wait_for(lambda: settled >= turn)

    async with (
        door.feed(address, await _last_seen(door, address), holdings=False) as feed,
        aclosing(typed_lines()) as lines,
        asyncio.TaskGroup() as tasks,
    ):
        listener = tasks.create_task(listen(feed))
        async for line in lines:
            if line.strip():
                await tell(line.strip())
        listener.cancel()


async def _last_seen(door: Door, address: Address) -> int | None:
    """The turn before the reminders that came since the user last spoke, if any did."""
    seen = None
    for exchange in reversed(
        await transcript.last_exchanges(door.db, address.pair, MISSED_REMINDERS)
    ):
        if exchange.text is not None:
            break
        seen = exchange.turn - 1
    return seen
