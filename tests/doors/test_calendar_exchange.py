from datetime import UTC, datetime, timedelta

import pytest
import vobject

from novaberg.commands.calendar import as_text
from novaberg_contracts.timeline import FindEntries, ListEntries
from novaberg_gateway.ical import importing
from novaberg_gateway.ical.result import ImportResult
from novaberg_mesh.history.rebuild import rebuild
from novaberg_mesh.history.replay import Experiment, replay
from novaberg_timeline.service import service as timeline
from tests.support.calendar import ZONE, berlin
from tests.support.ical import WEEK, calendar, event


class Owner:
    def __init__(self, nova, name, http):
        self.talk, self.http = nova.conversation(name), http

    async def upload(self, data):
        response = await self.http.post("/api/calendar/import", content=data)
        assert response.status_code == 200, response.text
        return ImportResult.model_validate(response.json())

    async def ask(self, query):
        pair = (await self.talk.address()).pair
        return await self.talk.door.mesh.client.ask(pair, berlin(3, 24), query)

    async def entries(self):
        return (await self.ask(ListEntries())).entries

    async def feed(self):
        return (await self.http.get("/calendar.ics")).raise_for_status().content


@pytest.fixture
async def owner(nova, web):
    clients = []

    async def new():
        name, token = await web.new_user()
        clients.append(web.http(token))
        return Owner(nova, name, clients[-1])

    yield new
    for client in clients:
        await client.aclose()


@pytest.fixture
async def busy(owner):
    """A calendar of spoken and imported entries."""
    anna = await owner()
    await anna.talk.say("Trag mir jeden Donnerstag um 7 Uhr Schwimmen ein.")
    await anna.talk.say("Verschieb Schwimmen am 8.4. auf 9 Uhr.")
    await anna.talk.say("Meine Cousine Ida heiratet im Mai.")
    await anna.upload(WEEK)
    return anna


def titles(lines):
    return sorted(line.title for line in lines)


def starts_in_feed(feed, begin, end):
    for each in vobject.readOne(feed.decode()).vevent_list:
        start = each.dtstart.value
        if not isinstance(start, datetime):
            days = each.getrruleset() or [datetime.combine(start, datetime.min.time())]
            moments = (day.replace(tzinfo=begin.tzinfo) for day in days)
        else:
            moments = each.getrruleset() or [start]
        for moment in moments:
            if moment >= end:
                break
            if moment >= begin:
                yield each.summary.value, moment.astimezone(UTC)


async def test_another_library_finds_the_timelines_occurrences_across_the_clock_change(busy):
    period = FindEntries(zone=ZONE, zeitausdruck="vom 1.3.2027 bis 31.5.2027", limit=100)
    held = {(e.titel, e.zeit.start.astimezone(UTC)) for e in (await busy.ask(period)).entries}

    found = set(starts_in_feed(await busy.feed(), berlin(3, 1), berlin(6, 1)))

    assert found == held
    swims = [(3, 25, 7), (4, 1, 7), (4, 8, 9), (4, 15, 7)]
    assert {("Schwimmen", berlin(*swim)) for swim in swims} <= found
    assert ("Schwimmen", berlin(4, 8, 7)) not in found


async def test_the_feed_imported_into_an_empty_pair_gives_the_same_entries(busy, owner):
    def essentials(entry):
        names = [person.name for person in entry.personen]
        return names, entry.model_copy(update={"turn": 0, "version": 1, "personen": ()})

    empty, feed = await owner(), await busy.feed()
    assert (await empty.upload(feed)).skipped == ()
    original = await busy.entries()

    assert {entry.typ for entry in original} == {"termin", "geburtstag", "ereignis"}
    assert list(map(essentials, await empty.entries())) == list(map(essentials, original))
    assert (await busy.upload(feed)).unchanged == len(original)


async def test_the_feed_has_the_alarms_that_the_timeline_sends(owner):
    anna = await owner()
    await anna.upload(WEEK)

    events = vobject.readOne((await anna.feed()).decode()).vevent_list
    alarms = {each.summary.value: each.valarm.trigger.value for each in events}

    assert alarms["Chorprobe"] == timedelta(minutes=-30)
    assert alarms["Generalprobe"] == timedelta(hours=-1)
    assert alarms["Ostsee"] == timedelta(hours=8)


async def test_a_title_stays_text_in_the_feed(owner):
    anna = await owner()
    written = r"Eins\, zwei\; C:\\neu\nEND:VEVENT\nBEGIN:VEVENT " + "ä" * 80
    await anna.upload(calendar(event("DTSTART:20270401T100000Z", title=written)))
    feed = await anna.feed()

    (found,) = vobject.readOne(feed.decode()).vevent_list
    assert found.summary.value == "Eins, zwei; C:\\neu\nEND:VEVENT\nBEGIN:VEVENT " + "ä" * 80
    assert max(map(len, feed.split(b"\r\n"))) <= 75


async def test_reading_a_file_again_updates_by_uid(owner, nova, monkeypatch):
    monkeypatch.setattr(importing, "PART_BYTES", 1000)
    anna = await owner()
    first = await anna.upload(WEEK)
    ids = {entry.titel: entry.id for entry in await anna.entries()}
    start = WEEK.index(b"BEGIN:VEVENT", WEEK.index(b"END:VALARM"))
    later = WEEK[:start] + WEEK[WEEK.index(b"BEGIN:VEVENT", start + 1) :]
    later = later.replace(b"20270330T081500", b"20270331T081500")
    later = later.replace(b"SUMMARY:Ostsee", b"SUMMARY:Ostsee\nSTATUS:CANCELLED")

    second, third = await anna.upload(later), await anna.upload(later)

    assert len(first.added) == 5
    assert titles(second.changed) == ["Chorprobe", "Hausärztin, nüchtern; Überweisung"]
    assert titles(second.removed) == ["Generalprobe", "Ostsee"]
    assert as_text(third).splitlines() == [
        "0 added, 0 changed, 0 removed, 3 unchanged, 1 skipped.",
        "Skipped: 'Ostsee': it is cancelled",
    ]
    assert {entry.titel: entry.id for entry in await anna.entries()}.items() < ids.items()
    pair = (await anna.talk.address()).pair
    rebuilt = await rebuild(nova.mesh.processor(timeline), check=True, pairs=[pair])
    assert rebuilt.events > 0
    assert rebuilt.differences == {}
    replayed = await replay(nova.mesh, timeline, Experiment(timeline.tuned()), [pair])
    assert replayed.turns > 3
    assert replayed.changed == 0


async def test_a_fact_follows_an_entry_that_a_file_moves(owner):
    anna = await owner()
    await anna.talk.say("Meine Cousine Ida zieht am 3. Mai nach Bonn.")
    feed = await anna.feed()

    await anna.upload(feed.replace(b"20270503", b"20270803").replace(b"20270504", b"20270804"))

    facts = (await anna.talk.holdings(berlin(6, 1))).facts
    assert [fact.zustand for fact in facts if fact.objekt == "Bonn"] == ["kuenftig"]


async def test_a_series_of_another_zone_is_told_in_the_users(owner):
    anna = await owner()
    await anna.talk.say("Hallo")
    start = "DTSTART;TZID=America/New_York:20270316T090000"
    await anna.upload(calendar(event(start, "RRULE:FREQ=WEEKLY")))

    assert "30. März um 15:00" in (await anna.talk.say("Was steht nächste Woche an?")).reply


async def test_more_text_than_one_message_holds_is_imported_and_served(owner):
    anna = await owner()
    lines = ("DTSTART:20270401T100000Z", "DESCRIPTION:" + "ö" * 4000)
    result = await anna.upload(calendar(*(event(*lines, uid=n) for n in range(140))))

    assert len(result.added) == 140
    assert (await anna.feed()).count(b"BEGIN:VEVENT") == 140
    assert len((await anna.talk.holdings()).timeline) == 140


async def test_a_broken_or_oversized_upload_names_the_cause_and_writes_nothing(owner):
    anna = await owner()

    cut = await anna.http.post("/api/calendar/import", content=WEEK[:-14])
    huge = await anna.http.post("/api/calendar/import", content=bytes(20_000_001))

    assert (cut.status_code, huge.status_code) == (400, 413)
    assert "cut off" in cut.json()["message"]
    assert await anna.entries() == ()


async def test_a_feed_key_reads_only_its_feed_and_can_be_revoked(owner, web):
    anna, ben = await owner(), await owner()
    await anna.upload(WEEK)
    url, bens = [(await o.http.post("/api/calendar/link")).json()["url"] for o in (anna, ben)]

    async with web.http() as anyone, web.http(url.partition("key=")[2]) as key_as_token:
        assert "Chorprobe" in (await anyone.get(url)).text
        assert "VEVENT" not in (await anyone.get(bens)).raise_for_status().text
        assert (await key_as_token.get("/v1/models")).status_code == 401
        await anna.http.delete("/api/calendar/link")
        assert [(await anyone.get(each)).status_code for each in (url, bens)] == [401, 200]
        await web.door.accounts.revoke(ben.talk.user)
        assert (await anyone.get(bens)).status_code == 401
