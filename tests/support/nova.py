"""The whole mesh, talked to as a user does.

async def test_she_remembers(nova):
    talk = nova.conversation()
    await talk.say("Ich wohne in Erfurt.")
    report = await talk.say("Wo wohne ich?", at=MARCH + timedelta(days=1))
"""

from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import uuid4

from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from tests.support.mesh import MARCH, running


class Conversation:
    """One pair. Its speaking time starts in March, and steps a minute a turn unless given."""

    def __init__(self, door, user, character):
        self.door, self.user, self.character = door, user, character
        self.at = None

    async def address(self):
        return await self.door.address(self.user, self.character)

    async def say(self, text, at=None, **options):
        """One whole turn, and its report. `options` are `zone` and `perception`."""
        self.at = at or (self.at + timedelta(minutes=1) if self.at else MARCH)
        return await self.door.talk(await self.address(), text, at=self.at, **options)

    async def holdings(self, at=None):
        return await self.door.holdings(self.user, self.character, at or self.at)


class Nova:
    def __init__(self, mesh):
        self.mesh, self.door = mesh, Door(mesh)

    def conversation(self, user=None, character="nova"):
        """By default with a user of its own, so that tests can share the mesh."""
        return Conversation(self.door, user or uuid4().hex, character)


@asynccontextmanager
async def running_nova(**settings):
    async with running(*load_services(SERVICES), **settings) as harness:
        yield Nova(harness.mesh)
