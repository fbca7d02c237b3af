"""Seeded properties, with speaking times drawn around clock changes and month ends."""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from novaberg_german.times import (
    Reading,
    Recurrence,
    find_times,
    render_short,
    render_spoken,
    resolve,
    resolve_move,
    series_days,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
EDGES = [(2027, 3, 28), (2027, 10, 31), (2027, 3, 14), (2027, 1, 31), (2028, 2, 29), (2027, 12, 31)]
zones = st.sampled_from(["Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "UTC"])
instants = st.builds(
    lambda edge, minutes: datetime(*edge, tzinfo=UTC) + timedelta(minutes=minutes),
    st.sampled_from(EDGES),
    st.integers(-4 * 1440, 2 * 1440),
)
rules = st.one_of(
    st.builds(Recurrence, st.sampled_from(["daily", "monthly", "yearly"]), st.integers(1, 4)),
    st.builds(Recurrence, st.just("weekly"), st.integers(1, 4), st.sampled_from([(), (0, 3, 6)])),
    st.builds(Recurrence, st.just("monthly"), st.integers(1, 3), st.just((4,)), st.just(-1)),
)
WORDS = """am um bis von jeden alle ab seit in vor nach auf für 0 2 31 99 2029 0000 3. 31.2. 8.30
    1.1.0000 31.12.9999 24:00 14h Uhr halb viertel morgen Nacht Montag Mo so nächsten letzten Woche
    Monat Jahren Stunden Ende Juni Winter Ostern KW ganzen später vorher täglich - , und"""


def local(at, zone):
    return at.astimezone(ZoneInfo(zone))


@seeded
@given(instants, zones, st.integers(1, 200))
def test_hours_count_elapsed_time(at, zone, hours):
    assert resolve(f"in {hours} Stunden", at, zone).start - at == timedelta(hours=hours)


@seeded
@given(instants, zones, st.integers(1, 40), st.integers(7, 23))
def test_days_keep_the_wall_clock_time(at, zone, days, hour):
    start = resolve(f"in {days} Tagen um {hour:02}:15", at, zone).start

    assert (start.date() - local(at, zone).date()).days == days
    assert (start.hour, start.minute) == (hour, 15)


@seeded
@given(instants, zones, st.integers(1, 24))
def test_months_clamp_to_the_end_of_the_month(at, zone, months):
    today, start = local(at, zone), resolve(f"in {months} Monaten", at, zone).start

    assert (start.year - today.year) * 12 + start.month - today.month == months
    assert start.day == min(today.day, monthrange(start.year, start.month)[1])


@seeded
@given(instants, zones, st.integers(0, 23))
def test_a_time_without_a_day_is_the_next_one(at, zone, hour):
    assert timedelta() < resolve(f"{hour:02}:30", at, zone).start - at <= timedelta(hours=25)


@seeded
@given(instants, zones, st.integers(0, 300))
def test_a_rendered_time_reads_back_as_itself(at, zone, days):
    start = (local(at, zone) + timedelta(days)).replace(hour=16)

    for text in (render_short(start, "minute"), render_spoken(start, "minute")):
        assert resolve(text, at, zone).start == start


@seeded
@given(instants, zones, st.sampled_from(["3 Tage", "2 Wochen", "5 Stunden", "90 Minuten"]))
def test_moving_there_and_back_changes_nothing(at, zone, amount):
    old = resolve("morgen 23:00", at, zone)
    there = resolve_move(f"{amount} später", old, at, zone)

    assert there.start.timestamp() > old.start.timestamp()
    assert resolve_move(f"{amount} früher", there, at, zone).start == old.start


@seeded
@given(rules, instants, st.integers(0, 2000))
def test_a_series_read_from_any_day_is_the_tail_of_the_whole(rule, at, days):
    first, since = at.date(), at.date() + timedelta(days)
    whole = (day for day in series_days(rule, first, first) if day >= since)

    assert list(islice(series_days(rule, first, since), 5)) == list(islice(whole, 5))


@seeded
@given(st.integers(27, 31))
def test_a_monthly_series_skips_no_month(day):
    first = date(2027, 1, day)
    days = takewhile(lambda d: d.year < 2029, series_days(Recurrence("monthly"), first, first))

    assert [d.day for d in days] == [
        min(day, monthrange(year, month)[1]) for year in (2027, 2028) for month in range(1, 13)
    ]


@settings(seeded, max_examples=600)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join), instants)
def test_any_jumble_of_time_words_gives_an_ordered_span_or_no_reading(text, at):
    old = resolve("morgen um 10", at)
    for start, end in [(0, len(text)), *find_times(text)]:
        for reading in (resolve(text[start:end], at), resolve_move(text[start:end], old, at)):
            if isinstance(reading, Reading) and reading.end:
                assert reading.start <= reading.end
