from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from novaberg_german.times import NoReading, hangs_on_another, resolve, resolve_beside

ZONE = "Europe/Berlin"
NOW = datetime(2027, 3, 24, 14, tzinfo=ZoneInfo(ZONE))
THURSDAY = resolve("8. April um 10:30", NOW)


@pytest.mark.parametrize(
    ("expression", "meant"),
    [
        ("am Abend vorher", "07.04. 18:00"),
        ("am Vorabend um 8", "07.04. 20:00"),
        ("am Morgen davor", "08.04. 08:00"),
        ("am selben Morgen um sieben", "08.04. 07:00"),
        ("am Tag davor", "07.04. 10:30"),
        ("zwei Tage vorher um 17 Uhr", "06.04. 17:00"),
        ("eine Stunde danach", "08.04. 11:30"),
        ("am Sonntag danach um zehn", "11.04. 10:00"),
        ("Freitag gleiche Uhrzeit", "09.04. 10:30"),
        ("morgen zur selben Zeit", "25.03. 10:30"),
    ],
)
def test_a_time_is_counted_from_the_one_it_hangs_on(expression, meant):
    reading = resolve_beside(expression, THURSDAY, NOW, ZONE, typ="erinnerung")
    assert f"{reading.start:%d.%m. %H:%M}" == meant


@pytest.mark.parametrize("expression", ["morgen um 9", "später", "danach", "heute Abend"])
def test_other_times_hang_on_nothing(expression):
    assert not hangs_on_another(expression)


def test_hours_cannot_be_counted_from_a_whole_day():
    whole_day = resolve("8. April", NOW)
    assert isinstance(resolve_beside("eine Stunde danach", whole_day, NOW, ZONE), NoReading)


@pytest.mark.parametrize(
    ("expression", "meant"),
    [
        ("moang um hoibe zwoa", "25.03. 13:30"),
        ("Freitag um sechse", "26.03. 18:00"),
        ("Friday 7pm", "26.03. 19:00"),
    ],
)
def test_dialect_and_english_times_are_read(expression, meant):
    assert f"{resolve(expression, NOW).start:%d.%m. %H:%M}" == meant
