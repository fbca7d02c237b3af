"""The clock of this process runs a year ahead for a moment."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine

from novaberg.history.upkeep import rebuild_all
from novaberg_contracts.gateway import Tick
from novaberg_gateway.domain.clock import Lead, set_back
from novaberg_gateway.domain.queue import OpenTurn, Queue
from novaberg_gateway.store import transcript
from tests.support.mesh import MARCH, eventually
from tests.support.nova import running_nova

DAY, YEAR = timedelta(days=1), timedelta(days=365)
BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture(scope="module")
async def nova():
    """Its own, as the clock wakes every pair."""
    async with running_nova() as nova:
        yield nova


def ahead(by):
    return time_machine.travel(datetime.now(UTC) + by)


def day_after(delay):
    return (datetime.now(BERLIN) + delay).date().isoformat()


async def turns_of(nova, address):
    return await transcript.turns_after(nova.door.db, address.pair, 0, 100)


async def has_settled(nova, address, check):
    return [t for t in await turns_of(nova, address) if t.settled and check(t)]


async def test_reminders_that_a_wrong_clock_let_lapse_still_come(nova):
    address = await nova.conversation().address()
    await nova.door.talk(address, "Erinnere mich in drei Stunden an den Kuchen.")
    soon = datetime.now(UTC) + DAY
    with ahead(YEAR):
        (lapsed,) = await eventually(lambda: has_settled(nova, address, lambda t: t.at > soon))
    await eventually(lambda: has_settled(nova, address, lambda t: t.turn > lapsed.turn))

    assert not any(turn.reply for turn in await turns_of(nova, address) if turn.input == Tick())
    with ahead(timedelta(hours=3)):
        (reminded,) = await eventually(
            lambda: has_settled(nova, address, lambda t: t.reply and not t.text)
        )
    assert "Kuchen" in reminded.reply


async def test_once_the_clock_is_right_so_is_she(nova):
    address = await nova.conversation().address()
    await nova.door.talk(address, "Ich wohne in Ulm.")
    with ahead(YEAR):
        await nova.door.talk(address, "Ich wohne jetzt in Kiel.")
        await nova.door.talk(address, "Mein Fahrradschloss hat die Nummer 4711.")

    report = await nova.door.talk(address, "Trag morgen um 9 Uhr Friseur ein.")
    quoted = await nova.door.talk(address, "Welche Nummer hat mein Fahrradschloss?")

    assert [entry.start for entry in report.timeline] == [f"{day_after(DAY)}T09:00"]
    homes = [(f.objekt, f.zustand) for f in report.facts if f.beziehung == "wohnt_in"]
    assert homes == [("Kiel", "gilt")]
    assert "4711" in quoted.reply
    assert "heute" in quoted.reply.lower()
    assert max(turn.at for turn in await turns_of(nova, address)) <= datetime.now(UTC)
    assert not any(each.differences for each in await rebuild_all(nova.door, check=True))


async def test_a_script_moves_its_pair_and_a_wrong_clock_does_not_take_that_back(nova):
    talk, scripted = nova.conversation(), datetime.now(UTC) + 30 * DAY
    address = await talk.address()
    await talk.say("Hallo", at=scripted)
    await nova.door.talk(address, "Hallo")
    with ahead(YEAR):
        await nova.door.talk(address, "Hallo")

    await nova.door.talk(address, "Hallo")

    assert {turn.at for turn in await turns_of(nova, address)} == {scripted}


def test_the_time_stays_during_a_turn_and_for_a_clock_that_has_lost_its_date():
    lead = Lead(newest=MARCH + YEAR, before=None)

    assert set_back(Queue(), lead, MARCH)[1] == MARCH
    assert set_back(Queue(open=OpenTurn.model_construct()), lead, MARCH) is None
    assert set_back(Queue(), lead, datetime(1970, 1, 1, tzinfo=UTC)) is None
