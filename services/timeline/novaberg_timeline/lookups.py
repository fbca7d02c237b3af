"""The one read path: by keyword, by range, or the days around now."""

from bisect import bisect
from datetime import UTC, datetime, time
from itertools import accumulate

from novaberg_contracts.timeline import (
    Entries,
    Entry,
    FindEntries,
    ListAgenda,
    ListBirthdays,
    ListOccurrences,
    ReadTermine,
    Termine,
    When,
)
from novaberg_german.times import NoReading
from novaberg_timeline.domain.occurrences import Window, current, upcoming_first, within
from novaberg_timeline.domain.reminders import pending
from novaberg_timeline.domain.targets import matching
from novaberg_timeline.domain.termine import asked_range, days_around, termine
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.store.calendar import MOST_MATCHES, PAGE_BYTES, PAGE_ENTRIES, Calendar


async def read_termine(
    query: ReadTermine, calendar: Calendar, now: datetime, tuning: Tuning
) -> Termine:
    window = Window.of(days_around(now, query.zone, tuning))
    theirs = await calendar.of_people([str(person) for person in query.personen])
    found = termine(await calendar.overlapping(window), theirs, window, now, tuning)
    if not query.erinnerungen:
        return found
    owed = [r for due in await calendar.due(now) if (r := pending(due, now, tuning))]
    return found.model_copy(update={"erinnerungen": tuple(owed[: tuning.reminders_at_once])})


async def look_up(
    calendar: Calendar, keyword: str | None, zeitraum: When | None, now: datetime
) -> list[Entry]:
    """With a range, every occurrence in it; without one, the next of each entry."""
    window = Window.of(zeitraum) if zeitraum else None
    if window and not keyword:
        return _occurrences(await calendar.overlapping(window), window, now)
    found = matching(await calendar.search(keyword or "", now, window), keyword or "")
    return _occurrences(found, window, now)


async def find_entries(
    query: FindEntries, calendar: Calendar, now: datetime, tuning: Tuning
) -> Entries:
    if query.ids:
        return Entries(entries=tuple(await calendar.by_ids(query.ids)))
    zeitraum = None
    if query.zeitausdruck:
        asked = asked_range(query.zeitausdruck, query.zeitlage, now, query.zone, tuning)
        if isinstance(asked, NoReading):
            return Entries(unlesbar=asked.reason)
        zeitraum = asked
    if query.person or query.art:
        theirs = calendar.of_people([str(query.person)]) if query.person else calendar.events()
        fitting = matching(await theirs, query.stichwort or "")
        found = _occurrences(fitting, Window.of(zeitraum) if zeitraum else None, now)
        found = [entry for entry in found if query.art in (None, entry.art)]
    else:
        found = await look_up(calendar, query.stichwort, zeitraum, now)
    return Entries(entries=tuple(found[: query.limit]), more=len(found) > query.limit)


async def list_agenda(query: ListAgenda, calendar: Calendar, now: datetime) -> Entries:
    page = await calendar.nearest(now, query.offset, query.limit + 1)
    shown = _occurrences(page[: query.limit], None, now)
    return Entries(entries=tuple(shown), more=len(page) > query.limit)


async def list_occurrences(query: ListOccurrences, calendar: Calendar) -> Entries:
    window = Window.days(query.von, query.bis, query.zone)
    # By id first, so that twins keep their places from page to page.
    stored = sorted(await calendar.overlapping(window), key=lambda entry: entry.id)
    rest = within(stored, window)[query.offset :]
    sizes = accumulate(len(entry.model_dump_json().encode()) for entry in rest[:PAGE_ENTRIES])
    page = rest[: bisect(list(sizes), PAGE_BYTES)]
    return Entries(entries=tuple(page), more=len(page) < len(rest))


async def list_birthdays(query: ListBirthdays, calendar: Calendar, now: datetime) -> Entries:
    people = [str(person) for person in query.personen]
    stored = await (calendar.of_people(people) if people else calendar.birthdays())
    since = datetime.combine(query.ab, time(), UTC) if query.ab else now
    found = _occurrences([entry for entry in stored if entry.typ == "geburtstag"], None, since)
    return Entries(entries=tuple(found[:MOST_MATCHES]), more=len(found) > MOST_MATCHES)


def _occurrences(entries: list[Entry], window: Window | None, now: datetime) -> list[Entry]:
    found = within(entries, window) if window else [current(entry, now) for entry in entries]
    return upcoming_first(found, now)
