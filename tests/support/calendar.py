"""Talks to a running `timeline` as the other services do, one turn a call."""

from datetime import datetime
from zoneinfo import ZoneInfo

from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import (
    CalendarForm,
    CalendarOrdered,
    CalendarWritten,
    CheckCalendarOrder,
    EventsNoticed,
    EventsOrdered,
    ListEntries,
    ReadTermine,
    TimelineClosed,
)
from novaberg_german.times import render_short

ZONE = "Europe/Berlin"


def berlin(month, day, hour=0, minute=0, year=2027):
    return datetime(year, month, day, hour, minute, tzinfo=ZoneInfo(ZONE))


def shown(entry):
    zeit = entry.zeit
    return f"{entry.titel}: {render_short(zeit.local_start, zeit.praezision, zeit.local_ende)}"


class CalendarDriver:
    def __init__(self, pair):
        self.pair = pair
        self.ask = pair.ask

    async def turn(self, event, answer, at=None):
        await self.pair.send(event, turn=self.pair.turn + 1, at=at)
        return await self.pair.next(answer)

    async def orders(self, *forms):
        ordered = CalendarOrdered(zone=ZONE, formulare=forms)
        return (await self.turn(ordered, CalendarWritten)).ergebnisse

    async def order(self, action, **fields):
        (result,) = await self.orders(CalendarForm(action=action, **fields))
        return result

    async def create(self, titel, zeitausdruck, **fields):
        return await self.order("create", titel=titel, zeitausdruck=zeitausdruck, **fields)

    async def check(self, action, at=None, **fields):
        form = CalendarForm(action=action, **fields)
        return await self.ask(CheckCalendarOrder(form=form, zone=ZONE), at)

    async def read(self, **fields):
        return [shown(entry) for entry in (await self.check("read", **fields)).andere]

    async def listed(self):
        return [shown(entry) for entry in (await self.ask(ListEntries())).entries]

    async def tell(self, *candidates):
        ordered = EventsOrdered(anlass="passiv", zone=ZONE, kandidaten=candidates)
        return (await self.turn(ordered, EventsNoticed)).ergebnisse

    async def close(self, at=None, art="message", **fields):
        """Close a turn, and return when the pair must be woken next."""
        closed = SachlageClosed(art=art, zone=ZONE, **fields)
        return (await self.turn(closed, TimelineClosed, at)).next_due

    async def owed(self, at):
        return (await self.ask(ReadTermine(zone=ZONE, erinnerungen=True), at)).erinnerungen

    async def tick(self, at):
        """Send the reminders that are due, and return them."""
        reminders = await self.owed(at)
        await self.close(at, art="tick", erinnert=reminders)
        return reminders
