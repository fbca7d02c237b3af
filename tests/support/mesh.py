"""Drives services on real servers by feeding them events.

async with running(service) as mesh:
    talk = mesh.pair()
    await talk.send(SomethingOrdered(...), turn=1)
    done = await talk.next(SomethingDone)
    answer = await talk.ask(SomeQuery(...))
"""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

from novaberg_contracts import Envelope, subjects
from novaberg_mesh import Settings, run_services
from tests.support.servers import running_servers

MARCH = datetime(2027, 3, 24, 14, tzinfo=ZoneInfo("Europe/Berlin"))
PATIENCE = 60


async def eventually(check):
    """Wait until the async `check` returns something true, and return that."""
    async with asyncio.timeout(PATIENCE):
        while not (found := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


class PairDriver:
    """One pair's side of the log. `turn` and `at` stay as they were last given."""

    def __init__(self, client, pair=None):
        self.client, self.pair = client, pair or uuid4().hex
        self.turn, self.at = 1, MARCH
        self.log = []
        self._taken = set()
        self._subscription, self._heard = None, asyncio.Queue()

    def envelope(self, event, turn=None, at=None):
        self.turn, self.at = turn or self.turn, at or self.at
        return Envelope(
            id=uuid4(),
            type=event.event_type,
            version=event.event_version,
            service=event.event_type.partition(".")[0],
            pair=self.pair,
            turn=self.turn,
            at=self.at,
            recorded=datetime.now(UTC),
            data=event,
        )

    async def send(self, event, turn=None, at=None):
        return await self.deliver(self.envelope(event, turn, at))

    async def deliver(self, envelope):
        """Append an envelope. Doing so twice puts it in the log twice."""
        subject = subjects.event(self.pair, envelope.type)
        await self.client.append(subject, uuid4().hex, envelope.encode())
        return envelope

    async def next(self, kind):
        return (await self.next_envelope(kind)).data

    async def next_envelope(self, kind):
        """The oldest event of that kind that has not been returned yet."""
        if self._subscription is None:
            subject = subjects.event(self.pair, ">")
            self._subscription = await self.client.jetstream.subscribe(
                subject, ordered_consumer=True, cb=self._heard.put
            )
        while True:
            for envelope in self.log:
                if isinstance(envelope.data, kind) and envelope.id not in self._taken:
                    self._taken.add(envelope.id)
                    return envelope
            envelope = Envelope.decode((await asyncio.wait_for(self._heard.get(), PATIENCE)).data)
            self.log.append(envelope)
            if envelope.type == "mesh.dead_lettered" and not isinstance(envelope.data, kind):
                raise AssertionError(f"{envelope.service} failed: {envelope.data.error}")

    async def ask(self, query, at=None):
        return await self.client.ask(self.pair, at or self.at, query)


class Harness:
    def __init__(self, mesh):
        self.mesh, self.client, self.settings = mesh, mesh.client, mesh.settings

    def pair(self, pair=None):
        return PairDriver(self.client, pair)

    def db(self, service):
        return self.mesh.processor(service).database


def settings_for(servers, **overrides):
    return Settings(nats_url=servers.nats_url, database_url=servers.database_url, **overrides)


@asynccontextmanager
async def running_on(servers, *services, **settings):
    async with run_services(services, settings_for(servers, **settings)) as mesh:
        yield Harness(mesh)


@asynccontextmanager
async def running(*services, **settings):
    """Run services on servers of their own. Starting those is slow: share them in a fixture."""
    with running_servers() as servers:
        async with running_on(servers, *services, **settings) as harness:
            yield harness
