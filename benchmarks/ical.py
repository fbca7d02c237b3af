"""How long 5,000 events take to import, to import again, and to serve as a feed."""

import asyncio
import random
import time
from datetime import timedelta

from novaberg.session import tune_interpreter
from tests.support.ical import calendar, event
from tests.support.mesh import MARCH
from tests.support.nova import running_nova
from tests.support.web import served

EVENTS, FEEDS = 5000, 4
TITLES = ("Besprechung", "Friseur", "Sport", "Elternabend", "Kino", "Einkauf", "Physio", "Chor")
ALARM = ("BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:Bald", "TRIGGER:-PT15M", "END:VALARM")


def events():
    """Five years of timed events. A third have an alarm and notes, and one in 20 repeats."""
    chance = random.Random(1)
    for n in range(EVENTS):
        start = MARCH + timedelta(hours=chance.randrange(-26_000, 17_000))
        yield event(
            "DTSTAMP:20270101T000000Z",
            f"DTSTART;TZID=Europe/Berlin:{start:%Y%m%dT%H%M%S}",
            f"DTEND;TZID=Europe/Berlin:{start + timedelta(hours=2):%Y%m%dT%H%M%S}",
            *(["RRULE:FREQ=WEEKLY;COUNT=30"] if n % 20 == 0 else []),
            *(["DESCRIPTION:Unterlagen mitbringen", *ALARM] if n % 3 == 0 else []),
            uid=f"{n}@example.org",
            title=f"{chance.choice(TITLES)} {n}",
        )


async def timed(name, request):
    started, cpu = time.perf_counter(), time.process_time()
    response = (await request).raise_for_status()
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    print(f"  {name}: {seconds:.2f} s ({cpu:.2f} s of this process's CPU)")
    return response


async def main():
    file = calendar(*events())
    async with (
        running_nova() as nova,
        served(nova.mesh) as web,
        web.http((await web.new_user())[1]) as http,
    ):
        tune_interpreter()
        http.timeout = None
        print(f"calendar, {EVENTS} events ({len(file) / 1e6:.1f} MB), over HTTP")
        first = await timed("import", http.post("/api/calendar/import", content=file))
        again = await timed("import again", http.post("/api/calendar/import", content=file))
        assert len(first.json()["added"]) == again.json()["unchanged"] == EVENTS
        for run in range(1, FEEDS + 1):
            feed = await timed(f"feed, request {run}", http.get("/calendar.ics"))
            assert feed.content.count(b"BEGIN:VEVENT") == EVENTS


if __name__ == "__main__":
    asyncio.run(main())
