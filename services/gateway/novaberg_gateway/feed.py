"""What one listener of a pair is told: sentences, replies and settled turns, in order."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from nats.aio.msg import Msg

from novaberg_contracts import subjects
from novaberg_contracts.frames import ReplyFrame, SentenceFrame, SettledFrame
from novaberg_contracts.gateway import InputAccepted, Replied, TurnSettled
from novaberg_contracts.report import Holdings
from novaberg_contracts.responder import Sentence
from novaberg_gateway.domain.closing import WITHHELD
from novaberg_gateway.reports import read_holdings, report_of
from novaberg_gateway.store import transcript
from novaberg_gateway.store.addresses import Address
from novaberg_gateway.store.transcript import Turn
from novaberg_gateway.writes import read_writes
from novaberg_mesh import Processor, Unavailable

Frame = SentenceFrame | ReplyFrame | SettledFrame

PAGE = 100
BACKLOG = 200
"""How much news is kept for a listener that does not read."""
BUSY_POLL_SECONDS = 1.0
IDLE_POLL_SECONDS = 60.0


class Feed:
    """Replies are read from the transcript; NATS only says when to look. So none is missed."""

    def __init__(self, gateway: Processor, address: Address, *, holdings: bool) -> None:
        self._gateway, self._address, self._holdings = gateway, address, holdings
        self._news: asyncio.Queue[tuple[Sentence, datetime] | None] = asyncio.Queue(BACKLOG)
        self._replied = self._settled = 0
        self._busy = True
        self._first: dict[int, tuple[str, datetime]] = {}

    @asynccontextmanager
    async def opened(self, after: int | None) -> AsyncIterator["Feed"]:
        client, pair = self._gateway.client, self._address.pair
        async with (
            client.listening(subjects.sentences(pair), self._hear_sentence),
            client.listening(subjects.event(pair, "gateway.>"), self._hear_event),
        ):
            queue = await self._gateway.view(pair, datetime.now(UTC)).state()
            self._settled = queue.settled
            self._replied = queue.settled if after is None else min(after, queue.accepted)
            self._busy = queue.accepted > self._replied or queue.accepted > queue.settled
            if self._busy:
                self._tell(None)
            yield self

    async def frames(self) -> AsyncGenerator[Frame, None]:
        while True:
            try:
                async with asyncio.timeout(BUSY_POLL_SECONDS if self._busy else IDLE_POLL_SECONDS):
                    news = await self._news.get()
            except TimeoutError:
                news = None
            if news is None:
                async for frame in self._catch_up():
                    yield frame
            elif self._is_shown(*news):
                yield SentenceFrame(turn=news[0].turn, text=news[0].text)

    async def _hear_sentence(self, message: Msg) -> None:
        self._tell((Sentence.model_validate_json(message.data), datetime.now(UTC)))

    async def _hear_event(self, message: Msg) -> None:
        if message.subject.endswith((Replied.event_type, TurnSettled.event_type)):
            self._tell(None)
        elif message.subject.endswith(InputAccepted.event_type) and not self._busy:
            self._busy = True
            self._tell(None)

    def _tell(self, news: tuple[Sentence, datetime] | None) -> None:
        try:
            self._news.put_nowait(news)
        except asyncio.QueueFull:
            # Sentences are provisional, and polling finds the replies.
            self._busy = True

    def _is_shown(self, sentence: Sentence, heard: datetime) -> bool:
        """Only one attempt of the responder is shown, and none after the stored reply."""
        if sentence.turn <= self._replied:
            return False
        attempt, _ = self._first.setdefault(sentence.turn, (sentence.attempt, heard))
        return attempt == sentence.attempt

    async def _catch_up(self) -> AsyncIterator[Frame]:
        self._busy = True
        after = min(self._replied, self._settled)
        try:
            turns = await transcript.turns_after(
                self._gateway.database, self._address.pair, after, PAGE
            )
            for turn in turns:
                async for frame in self._frames_of(turn):
                    yield frame
        except Unavailable:
            return
        self._busy = bool(turns) and turns[-1].settled is None
        if len(turns) == PAGE and not self._busy:
            self._tell(None)

    async def _frames_of(self, turn: Turn) -> AsyncIterator[Frame]:
        if turn.outcome and turn.turn > self._replied:
            self._replied = turn.turn
            if turn.reply and turn.withheld and turn.turn <= self._settled:
                yield ReplyFrame(turn=turn.turn, id=turn.message_id, text=WITHHELD, frage=None)
            elif turn.reply:
                yield ReplyFrame(
                    turn=turn.turn, id=turn.message_id, text=turn.reply, frage=turn.outcome.frage
                )
        if turn.settled and turn.turn > self._settled:
            frame = await self.settled_frame(turn) if turn.reply else None
            self._settled = turn.turn
            if frame:
                yield frame

    async def settled_frame(self, turn: Turn) -> SettledFrame:
        gateway, address = self._gateway, self._address
        reminders = await transcript.reminders_before(gateway.database, address.pair, turn.turn)
        holdings = Holdings()
        if self._holdings:
            holdings = await read_holdings(gateway.client, address, turn.at, turn.zone)
        _, first = self._first.pop(turn.turn, (None, None))
        writes = await read_writes(gateway.client, address.pair, [turn])
        report = report_of(address, turn, holdings, writes[turn.turn], reminders, first)
        return SettledFrame(turn=turn.turn, report=report, failed=report.failed)
