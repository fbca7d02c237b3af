"""Rules read and written, against libraries that know nothing of the timeline."""

from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
import vobject
from dateutil.rrule import rrulestr

from novaberg_contracts.timeline import Exported
from novaberg_gateway.ical.reading import read_calendar
from novaberg_gateway.ical.writing import write_calendar
from novaberg_timeline.domain.occurrences import occurrences
from tests.support.calendar import ZONE
from tests.support.ical import calendar, event

RULES = [
    ("20270309", "FREQ=DAILY;INTERVAL=3;COUNT=11"),
    ("20270309", "FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR;COUNT=23"),
    ("20270309", "FREQ=DAILY;UNTIL=20270330T173000Z"),
    ("20270309", "FREQ=DAILY;UNTIL=20270330T172959Z"),
    ("20270309", "FREQ=WEEKLY;BYHOUR=19;BYMINUTE=30"),
    ("20270311", "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH,SA;WKST=SU;COUNT=9"),
    ("20270314", "FREQ=WEEKLY;INTERVAL=3;BYDAY=SU;WKST=SU"),
    ("20270309", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;COUNT=8"),
    ("20270309", "FREQ=MONTHLY;INTERVAL=5;COUNT=4"),
    ("20270309", "FREQ=MONTHLY;BYDAY=2TU;COUNT=14"),
    ("20270309", "FREQ=MONTHLY;BYDAY=TU;BYSETPOS=2"),
    ("20270309", "FREQ=MONTHLY;BYDAY=TU"),
    ("20270326", "FREQ=MONTHLY;INTERVAL=2;BYDAY=-1FR"),
    ("20270228", "FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=7"),
    ("20270131", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYSETPOS=-1"),
    ("20270130", "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1"),
    ("20270509", "FREQ=YEARLY;BYMONTH=5;BYDAY=2SU;COUNT=3"),
    ("20270430", "FREQ=YEARLY;INTERVAL=2;BYMONTH=4;BYMONTHDAY=30"),
    ("20270430", "FREQ=YEARLY;BYMONTH=4;BYMONTHDAY=-1"),
    ("20270228", "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=-1"),
    ("20270131", "FREQ=MONTHLY"),
    ("20270130", "FREQ=MONTHLY;BYMONTHDAY=30;COUNT=14"),
    ("20280229", "FREQ=YEARLY"),
    ("20270331", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"),
    ("20270301", "FREQ=MONTHLY;INTERVAL=5;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1,-2;COUNT=9"),
    ("20270309", "FREQ=MONTHLY;BYMONTHDAY=9,23;UNTIL=20271009T173000Z"),
    ("20270330", "FREQ=MONTHLY;BYDAY=5TU"),
    ("20270309", "FREQ=MONTHLY;BYDAY=2TU,4TU"),
    ("20270813", "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13"),
    ("20270309", "FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,TU;WKST=SU"),
    ("20271228", "FREQ=WEEKLY;BYDAY=TU,SA;BYMONTH=12,1;BYSETPOS=1"),
    ("20270309", "FREQ=DAILY;INTERVAL=10;BYMONTH=3,4"),
    ("20270309", "FREQ=DAILY;INTERVAL=2;BYDAY=MO,TU,WE,TH,FR"),
    ("20270309", "FREQ=YEARLY;BYMONTH=3,9"),
    ("20270309", "FREQ=YEARLY;INTERVAL=2;BYWEEKNO=10;BYDAY=TU"),
    ("20270410", "FREQ=YEARLY;BYYEARDAY=100,-1"),
    ("20270517", "FREQ=YEARLY;BYDAY=20MO"),
]


def first_ones(moments):
    return [moment.astimezone(UTC) for moment in islice(moments, 25) if moment.year < 2050]


@pytest.mark.parametrize(("day", "rule"), RULES)
def test_a_rule_keeps_its_occurrences_on_the_way_in_and_out(day, rule):
    start = datetime.strptime(f"{day}1930", "%Y%m%d%H%M").replace(tzinfo=ZoneInfo(ZONE))
    source = calendar(event(f"DTSTART;TZID={ZONE}:{day}T193000", f"RRULE:{rule}"))
    expected = first_ones(rrulestr(rule, dtstart=start))

    file = read_calendar(source, ZONE, 2027)
    feed = write_calendar("Nova", [Exported(entry=entry) for entry in file.entries], start)

    assert (file.skipped, file.adjusted) == ([], [])
    held = occurrences(file.entries[0], start - timedelta(1))
    assert first_ones(occurrence.zeit.start for occurrence in held) == expected
    later = occurrences(file.entries[0], expected[-2] - timedelta(hours=1))
    assert first_ones(occurrence.zeit.start for occurrence in later)[:2] == expected[-2:]
    assert first_ones(vobject.readOne(feed.decode()).vevent.getrruleset()) == expected
    assert read_calendar(feed, ZONE, 2027) == file


def test_an_empty_feed_has_a_component_that_shows_nothing():
    feed = vobject.readOne(write_calendar("Nova", [], datetime.now(UTC)).decode(), validate=True)

    assert [component.name for component in feed.components()] == ["VTIMEZONE"]
