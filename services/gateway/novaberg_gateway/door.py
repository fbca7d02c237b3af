"""The one way into the mesh. The WebSocket, the HTTP routes and the commands all use it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, aclosing
from datetime import UTC, datetime
from uuid import uuid4

from pydantic import JsonValue

from novaberg_contracts import Event, subjects
from novaberg_contracts.frames import SettledFrame
from novaberg_contracts.gateway import Input, Message, Tick, TurnSettled
from novaberg_contracts.report import Holdings, Report
from novaberg_gateway.domain.accepting import Submission, accept
from novaberg_gateway.domain.checks import (
    checked_character,
    checked_text,
    checked_user,
    checked_zone,
)
from novaberg_gateway.domain.queue import Queue
from novaberg_gateway.feed import BUSY_POLL_SECONDS, Feed
from novaberg_gateway.reports import read_holdings
from novaberg_gateway.service import GatewayContext, service
from novaberg_gateway.store import addresses, transcript
from novaberg_gateway.store.accounts import Accounts
from novaberg_gateway.store.addresses import Address, Whereabouts
from novaberg_gateway.store.transcript import Turn
from novaberg_mesh import Mesh, Stamped

MAX_SCRIPTED_TICKS = 100
"""A script may leap years. Past this many wake-ups, the rest count as missed."""


class _AlreadyAccepted(Exception):
    def __init__(self, turn: int) -> None:
        self.turn = turn


class Door:
    """Works in any process that is connected to the mesh. Raises `Refused` or `Unavailable`."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.gateway = mesh.processor(service)
        self.db = self.gateway.database
        self.accounts = Accounts(
            self.db, lambda device: mesh.client.send(subjects.revoked(device), b"")
        )

    async def whereabouts(self, user: str, character: str) -> Whereabouts:
        """What is known of the pair. This creates nothing."""
        checked_character(character, self.mesh.settings.characters)
        return await addresses.whereabouts(self.db, checked_user(user), character)

    async def address(self, user: str, character: str) -> Address:
        """The pair, creating the user if need be."""
        pair = (await self.whereabouts(user, character)).pair
        pair = pair or addresses.new_pair(await self.accounts.ensure(user), character)
        return Address(checked_user(user), character, pair)

    async def send(
        self,
        address: Address,
        input: Input,
        *,
        zone: str | None = None,
        at: datetime | None = None,
        beside: Callable[[Queue], Event] | None = None,
    ) -> int:
        """Store an input and return its turn. A message's id counts once.

        What `beside` returns is committed with the input.
        """
        if isinstance(input, Message):
            input = input.model_copy(update={"text": checked_text(input.text)})
        zone = (
            checked_zone(zone)
            if zone
            else (await self.whereabouts(address.user, address.character)).zone
        )
        submission = Submission(address.user, address.character, input, zone, at)

        async def decide(ctx: GatewayContext) -> list[Stamped]:
            if isinstance(input, Message) and (
                turn := await transcript.turn_of_message(ctx.db, ctx.pair, input.id)
            ):
                raise _AlreadyAccepted(turn)
            # Only before the commit can a message be refused for good.
            await self.gateway.outbox.require_log()
            events = accept(ctx.state, submission, ctx.at, ctx.tuning)
            more = [Stamped(beside(ctx.state), events[-1].turn, events[-1].at)] if beside else []
            return [*(Stamped(each.event, each.turn, each.at) for each in events), *more]

        try:
            with self.mesh.client.naming_the_obstacle():
                return (await self.gateway.submit(address.pair, "accept", decide))[-1].turn
        except _AlreadyAccepted as known:
            return known.turn

    def feed(
        self, address: Address, after: int | None = None, *, holdings: bool = True
    ) -> AbstractAsyncContextManager[Feed]:
        """The pair's frames from now on, preceded by the replies since the turn `after`."""
        return Feed(self.gateway, address, holdings=holdings).opened(after)

    async def settled(self, address: Address, turn: int) -> Turn:
        """Wait until the turn has settled, which its deadlines ensure."""
        subject = subjects.event(address.pair, TurnSettled.event_type)
        async with self.mesh.client.watching(subject, patience=BUSY_POLL_SECONDS) as news:
            while True:
                (row,) = await transcript.turns_after(self.db, address.pair, turn - 1, limit=1)
                if row.settled:
                    return row
                await news()

    async def talk(
        self,
        address: Address,
        text: str,
        *,
        at: datetime | None = None,
        zone: str | None = None,
        perception: dict[str, JsonValue] | None = None,
        holdings: bool = True,
    ) -> Report:
        """One whole turn. With `at`, whatever was due by then runs first, at its own time."""
        if at:
            await self._run_due(address, at)
        message = Message(id=uuid4().hex, text=text, perception=perception)
        async with self.feed(address, holdings=holdings) as feed, aclosing(feed.frames()) as frames:
            turn = await self.send(address, message, zone=zone, at=at)
            async for frame in frames:
                if isinstance(frame, SettledFrame) and frame.turn == turn:
                    # The transcript may have lost the part of it that asked her to forget.
                    return frame.report.model_copy(update={"text": checked_text(text)})
        raise AssertionError("a feed never ends")

    async def holdings(self, user: str, character: str, at: datetime | None = None) -> Holdings:
        """What the pair holds at that speaking time; by default, at its present one."""
        known = await self.whereabouts(user, character)
        if known.pair is None or known.clock is None:
            return Holdings()
        at = at or max(datetime.now(UTC), known.clock)
        return await read_holdings(
            self.mesh.client, Address(user, character, known.pair), at, known.zone
        )

    async def _run_due(self, address: Address, until: datetime) -> None:
        done = None
        for count in range(MAX_SCRIPTED_TICKS + 1):
            queue: Queue = await self.gateway.view(address.pair, until).state()
            if queue.due is None or queue.due > until or queue.due == done:
                return
            done = queue.due
            at = until if count == MAX_SCRIPTED_TICKS else queue.not_before_clock(done)
            await self.settled(address, await self.send(address, Tick(), zone=queue.zone, at=at))
