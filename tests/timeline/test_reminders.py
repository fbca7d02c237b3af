from datetime import timedelta

import pytest

from novaberg_timeline.service import service
from tests.support.calendar import CalendarDriver, berlin
from tests.support.mesh import running_on
from tests.support.servers import running_servers


async def all_due_times(calendar, most=4):
    times = []
    while len(times) < most and (due := await calendar.close()):
        (reminder,) = await calendar.tick(due)
        assert not reminder.verspaetet
        times.append(due)
    return times


@pytest.mark.parametrize(
    ("typ", "zeit", "vorlauf", "due"),
    [
        ("erinnerung", "1.4. 16:20", None, [berlin(4, 1, 16, 20)]),
        ("erinnerung", "1.4.", None, [berlin(4, 1, 8)]),
        ("termin", "1.4. 9:30", None, [berlin(4, 1, 8, 30)]),
        ("termin", "1.-3.4.", None, [berlin(4, 1, 8)]),
        ("termin", "im Juni", None, [berlin(6, 1, 8)]),
        ("deadline", "1.4. 12 Uhr", None, [berlin(3, 31, 8), berlin(4, 1, 8)]),
        ("deadline", "1.4. 7:30", None, [berlin(3, 31, 8), berlin(4, 1, 6, 30)]),
        ("deadline", "morgen", None, [berlin(3, 25, 8)]),
        ("termin", "heute 14:30", None, []),
        ("termin", "28.3. 10 Uhr", "einen Tag vorher", [berlin(3, 27, 10)]),
        ("termin", "1.4. 9:30, 10 Minuten vorher", None, [berlin(4, 1, 9, 20)]),
        ("geburtstag", "3.5.", None, [berlin(5, 3, 8, year=y) for y in range(2027, 2031)]),
        ("ereignis", "1.4. 10 Uhr", None, []),
    ],
)
async def test_each_type_reminds_at_its_times(calendar, typ, zeit, vorlauf, due):
    assert (await calendar.create("Sache", zeit, event_type=typ, vorlauf=vorlauf)).geaendert

    assert await all_due_times(calendar) == due


async def test_a_move_reschedules_and_a_deletion_drops_the_reminder(calendar):
    await calendar.create("Werkstatt", "1.4. 9:30")
    await calendar.order("reschedule", target="Werkstatt", zeitausdruck="auf Freitag")
    assert await calendar.close() == berlin(4, 2, 8, 30)

    await calendar.order("delete", target="Werkstatt")
    assert await calendar.close() is None


async def test_a_lead_time_can_be_added_to_an_entry_that_exists(calendar):
    await calendar.create("Werkstatt", "1.4. 9:30")
    await calendar.create("Werkstatt", None, event_type="erinnerung", vorlauf="2 Tage vorher")

    assert await all_due_times(calendar) == [berlin(3, 30, 9, 30)]


async def test_renaming_does_not_send_a_reminder_again(calendar):
    await calendar.create("Werkstatt", "1.4. 9:30")
    await calendar.tick(berlin(4, 1, 8, 30))
    await calendar.order("update", target="Werkstatt", titel="Reifen")

    assert await calendar.owed(berlin(4, 1, 8, 40)) == ()


async def test_a_missed_reminder_is_sent_only_while_it_is_of_use(calendar):
    await calendar.create("Werkstatt", "1.4. 9:30")
    await calendar.create("Müll", "1.4. 7 Uhr", event_type="erinnerung")

    async def owed(at):
        return [(r.entry.titel, r.verspaetet) for r in await calendar.owed(at)]

    assert await owed(berlin(4, 1, 9)) == [("Müll", True), ("Werkstatt", True)]
    assert await owed(berlin(4, 8, 7)) == [("Müll", True)]
    assert await owed(berlin(4, 8, 7, 1)) == []
    assert await calendar.close(berlin(4, 9)) is None


async def test_missed_reminders_of_a_series_come_as_one(calendar):
    await calendar.create("Tablette", "täglich um 8", event_type="erinnerung")

    (reminder,) = await calendar.tick(berlin(4, 20, 12))

    assert reminder.faellig == berlin(4, 20, 8)
    assert await calendar.close() == berlin(4, 21, 8)


async def test_a_reminder_that_was_not_sent_stays_owed(calendar):
    due = berlin(4, 1, 7)
    await calendar.create("Müll", "1.4. 7 Uhr", event_type="erinnerung")

    assert await calendar.close(due) == due
    assert await calendar.close(due, art="tick") == due + timedelta(minutes=1)
    assert len(await calendar.owed(due + timedelta(minutes=1))) == 1


async def test_a_restart_neither_repeats_nor_loses_a_reminder():
    with running_servers() as servers:
        async with running_on(servers, service) as mesh:
            before = CalendarDriver(mesh.pair())
            await before.create("Antrag", "1.4.", event_type="deadline")
            assert len(await before.tick(berlin(3, 31, 8))) == 1
        async with running_on(servers, service) as mesh:
            after = CalendarDriver(mesh.pair(before.pair.pair))
            assert await after.owed(berlin(3, 31, 9)) == ()
            assert len(await after.owed(berlin(4, 1, 8))) == 1
