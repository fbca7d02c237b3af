"""How long the timeline takes to answer for a pair with 10,000 entries."""

import asyncio
import random
import statistics
import time
from datetime import UTC, timedelta
from uuid import uuid4

from novaberg_contracts.timeline import (
    CalendarForm,
    CheckCalendarOrder,
    Entry,
    EntryWritten,
    ReadTermine,
    Recurrence,
    When,
)
from novaberg_timeline.service import service
from tests.support.mesh import MARCH, running

ENTRIES, SERIES, RUNS = 10_000, 20, 30
ZONE = "Europe/Berlin"
TITLES = ("Besprechung", "Friseur", "Sport", "Elternabend", "Kino", "Einkauf", "Physio", "Chor")


def entries():
    """Three years back and two ahead, and some weekly series without an end."""
    chance = random.Random(1)
    for n in range(ENTRIES):
        start = MARCH.astimezone(UTC) + timedelta(hours=chance.randrange(-26_000, 17_000))
        yield Entry(
            id=uuid4(),
            typ="termin",
            titel=f"{chance.choice(TITLES)} {n}",
            zeit=When(start=start, praezision="minute", zone=ZONE),
            wiederholung=Recurrence(takt="weekly") if n < SERIES else None,
        )


def check(action, **fields):
    return CheckCalendarOrder(form=CalendarForm(action=action, **fields), zone=ZONE)


QUERIES = {
    "the days around now": ReadTermine(zone=ZONE),
    "read a day": check("read", zeitausdruck="morgen"),
    "read by a common word": check("read", target="Friseur"),
    "check a new entry": check("create", titel="Zahnarzt", zeitausdruck="Freitag halb drei"),
    "check a new series": check("create", titel="Yoga", zeitausdruck="jeden Dienstag um 18 Uhr"),
    "check a move": check("reschedule", target="5000", zeitausdruck="auf morgen"),
}


async def main():
    async with running(service) as mesh:
        pair = mesh.pair()
        written = (pair.envelope(EntryWritten(aenderung="angelegt", entry=e)) for e in entries())
        async with mesh.mesh.processor(service).database.transaction() as db:
            await service.store.project(written, db)
        print(f"timeline, {ENTRIES} entries, median of {RUNS} queries over NATS")
        for name, query in QUERIES.items():
            seconds = []
            for _ in range(RUNS):
                started = time.perf_counter()
                await pair.ask(query)
                seconds.append(time.perf_counter() - started)
            print(f"  {name}: {statistics.median(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
