"""Gives orders to `auftraege` as the Sachlage does, without the rest of the mesh."""

from datetime import timedelta

from novaberg_contracts.auftraege import ListNotes, OrdersFinished, OrdersIssued, ReadStanding
from novaberg_contracts.conversation import Answer, Exchange, Frage
from novaberg_contracts.derivation import Derivation, DerivationRequest
from novaberg_contracts.timeline import ListEntries
from novaberg_german.meaning.router import route
from tests.support.mesh import MARCH

ZONE = "Europe/Berlin"
YES, NO, UNCLEAR = Answer(art="ja"), Answer(art="nein"), Answer(art="unklar")


def choice(number):
    return Answer(art="wahl", nummer=number)


class Orders:
    def __init__(self, driver):
        self.driver, self.exchanges = driver, []
        self.at, self.agent, self.frage = MARCH, None, None

    def chat(self, text, reply="Aha."):
        """A turn without an order."""
        self.exchanges.append(
            Exchange(turn=len(self.exchanges) + 1, at=self.at, text=text, reply=reply)
        )
        self.agent = self.frage = None

    async def say(self, text, antwort=None, *, after=30, **fields):
        """The last outcome of one turn. `self.outcomes` holds them all."""
        self.at += timedelta(seconds=after)
        exchanges = tuple(self.exchanges)
        request = DerivationRequest(
            text=text,
            at=self.at,
            zone=ZONE,
            exchanges=exchanges,
            agent=self.agent,
            frage=self.frage,
        )
        said = route(request, Derivation(antwort=antwort))
        fields = {"routes": said.routes, "antwort": said.antwort, **fields}
        issued = OrdersIssued(text=text, zone=ZONE, exchanges=exchanges, **fields)
        self.sent = await self.driver.send(issued, turn=len(exchanges) + 1, at=self.at)
        self.outcomes = (await self.driver.next(OrdersFinished)).outcomes
        last = self.outcomes[-1]
        self.chat(text, " ".join(outcome.text for outcome in self.outcomes))
        self.agent = last.agent
        if last.ausgang == "rueckfrage":
            self.frage = Frage(art="rueckfrage", optionen=last.optionen)
        return last

    async def confirm(self, text):
        assert (await self.say(text)).ausgang == "rueckfrage"
        return await self.say("ja gern", YES)

    async def notes(self):
        listed = await self.driver.ask(ListNotes())
        return {note.name: note.inhalt.splitlines() for note in listed.notes}

    async def standing(self, agent):
        return [item.text for item in getattr(await self.driver.ask(ReadStanding()), agent)]

    async def entries(self):
        listed = await self.driver.ask(ListEntries())
        return sorted((e.titel, f"{e.zeit.local_start:%d.%m. %H:%M}") for e in listed.entries)
