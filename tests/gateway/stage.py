"""The gateway alone, with the test playing the events of the other services."""

from novaberg_contracts.forgetting import Forgotten, Part, TranscriptCleaned
from novaberg_contracts.gateway import Replied, TurnAdmitted, TurnSettled
from novaberg_contracts.gedaechtnis import GedaechtnisClosed
from novaberg_contracts.responder import Reply, ReplyComposed
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import TimelineClosed


class Player:
    def __init__(self, token, address, log):
        self.token, self.address, self.log = token, address, log

    async def admitted(self):
        envelope = await self.log.next_envelope(TurnAdmitted)
        self.log.turn, self.log.at = envelope.turn, envelope.at
        return envelope.data

    async def finish(self, reply="Gut.", next_due=None, withheld=()):
        if withheld:
            await self.log.send(Forgotten(messages=[Part(turn=turn) for turn in withheld]))
            await self.log.next(TranscriptCleaned)
        await self.log.send(ReplyComposed(reply=Reply(text=reply)))
        await self.log.next(Replied)
        await self.log.send(SachlageClosed(art="message", zone="Europe/Berlin", withheld=withheld))
        await self.log.send(TimelineClosed(next_due=next_due))
        await self.log.send(GedaechtnisClosed())
        return await self.log.next(TurnSettled)

    async def answer(self, reply="Gut.", **closing):
        admitted = await self.admitted()
        await self.finish(reply, **closing)
        return admitted


class Stage:
    def __init__(self, mesh, web):
        self.mesh, self.web, self.door = mesh, web, web.door

    async def player(self):
        name, token = await self.web.new_user()
        address = await self.door.address(name, "nova")
        return Player(token, address, self.mesh.pair(address.pair))
