"""A series that is moved from one of its later occurrences moves as a whole."""

from datetime import date
from uuid import uuid4

import pytest

from novaberg_contracts.timeline import Entry, Recurrence
from novaberg_timeline.domain.occurrences import Window, day_span, local_day, on_day, within
from novaberg_timeline.domain.versions import shifted_from_its_start

ZONE = "Europe/Berlin"
YEAR = Window.days(date(2027, 1, 1), date(2027, 12, 31), ZONE)


@pytest.mark.parametrize(
    ("rule", "to", "days"),
    [
        (
            {"takt": "weekly", "intervall": 2, "wochentage": [1], "bis": "2027-02-16"},
            date(2027, 1, 21),
            ["07.01.", "21.01.", "04.02.", "18.02."],
        ),
        (
            {"takt": "daily", "bis": "2027-01-08", "ausnahmen": ["2027-01-07"]},
            date(2027, 1, 9),
            ["08.01.", "09.01.", "11.01."],
        ),
        (
            {"takt": "monthly", "wochentage": [1], "nter": 1, "bis": "2027-03-02"},
            date(2027, 2, 12),
            ["08.01.", "12.02.", "12.03."],
        ),
        (
            {"takt": "monthly", "bis": "2027-03-05"},
            date(2027, 3, 31),
            ["28.02.", "31.03.", "30.04."],
        ),
    ],
)
def test_it_keeps_its_earlier_occurrences_its_gaps_and_its_length(rule, to, days):
    first = day_span(date(2027, 1, 5), date(2027, 1, 5), ZONE)
    series = Entry(
        id=uuid4(), typ="termin", titel="Chor", zeit=first, wiederholung=Recurrence(**rule)
    )
    second = within([series], YEAR)[1]

    moved = series.model_copy(update=shifted_from_its_start(series, second, on_day(first, to)))

    assert [f"{local_day(each):%d.%m.}" for each in within([moved], YEAR)] == days
