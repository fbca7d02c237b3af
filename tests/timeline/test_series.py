import pytest

from tests.support.calendar import berlin


@pytest.fixture
async def yoga(calendar):
    await calendar.create("Yoga", "jeden Dienstag von 18 bis 19 Uhr")


async def april(calendar):
    return await calendar.read(zeitausdruck="vom 1. bis 20. April")


async def test_a_series_keeps_its_wall_clock_time_into_summer_time(calendar):
    await calendar.create("Markt", "jeden Samstag um 9 bis 3. April")

    assert await calendar.read() == ["Markt: Sa 27.03.2027, 09:00", "Markt: Sa 03.04.2027, 09:00"]
    assert await calendar.read(zeitausdruck="im Mai") == []


async def test_a_series_without_an_end_is_read_centuries_later(calendar, yoga):
    found = await calendar.read(zeitausdruck="heute", at=berlin(1, 2, year=2401))

    assert found == ["Yoga: Di 02.01.2401, 18:00–19:00"]


@pytest.mark.parametrize("action", ["reschedule", "delete"])
async def test_changing_a_series_asks_whether_one_or_all_are_meant(calendar, yoga, action):
    check = await calendar.check(action, target="Yoga", zeitausdruck="auf Mittwoch")

    assert check.befund == "umfang_fehlt"


async def test_one_moved_occurrence_becomes_an_exception(calendar, yoga):
    await calendar.order(
        "reschedule", target="Yoga", target_zeit="am 13. April", zeitausdruck="auf Donnerstag"
    )

    assert await april(calendar) == [
        "Yoga: Di 06.04.2027, 18:00–19:00",
        "Yoga: Do 15.04.2027, 18:00–19:00",
        "Yoga: Di 20.04.2027, 18:00–19:00",
    ]


async def test_an_occurrence_moved_within_its_day_does_not_clash_with_itself(calendar, yoga):
    await calendar.order("reschedule", target="Yoga", umfang="einzeln", zeitausdruck="auf halb 7")

    assert await calendar.read(zeitausdruck="nächste Woche") == ["Yoga: Di 30.03.2027, 18:30–19:30"]


async def test_moving_all_keeps_a_cancelled_week_cancelled(calendar, yoga):
    await calendar.order("delete", target="Yoga", target_zeit="6.4.", abgesagt=True)
    await calendar.order("reschedule", target="Yoga", umfang="serie", zeitausdruck="Mittwoch 19h")

    assert await april(calendar) == ["Yoga: Mi 14.04.2027, 19:00–20:00"]


async def test_a_new_rhythm_replaces_the_old(calendar, yoga):
    await calendar.order("reschedule", target="Yoga", zeitausdruck="auf jeden zweiten Freitag")

    assert await april(calendar) == ["Yoga: Fr 09.04.2027, 18:00–19:00"]


async def test_deleting_a_series_takes_its_moved_occurrences_along(calendar, yoga):
    await calendar.order("reschedule", target="Yoga", umfang="einzeln", zeitausdruck="auf Freitag")
    assert (await calendar.check("delete", target="Yoga")).befund == "umfang_fehlt"
    await calendar.order("delete", target="Yoga", umfang="serie")

    assert await calendar.listed() == []


async def test_a_series_is_checked_for_conflicts_ninety_days_ahead(calendar):
    await calendar.create("Konzert", "am 22. Juni um 18:30")
    await calendar.create("Oper", "am 6. Juli um 18:30")

    check = await calendar.check("create", titel="Yoga", zeitausdruck="dienstags 18 Uhr")

    assert [entry.titel for entry in check.andere] == ["Konzert"]
