import re
from datetime import date

import pytest

from novaberg_contracts.timeline import Vorlauf
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.ical.reading import read_calendar
from novaberg_german.meaning.lifetimes.mentions import celebrant_of
from tests.support.calendar import ZONE, berlin
from tests.support.ical import WEEK, calendar, event

START = "DTSTART;TZID=Europe/Berlin:20270309T193000"


def read(data):
    return read_calendar(data, ZONE, 2027)


def only(*lines):
    (entry,) = read(calendar(event(*lines))).entries
    return entry


def outlook_zone(name, winter="+0100", summer="+0200"):
    return "\r\n".join(
        (
            f"BEGIN:VTIMEZONE\r\nTZID:{name}",
            f"BEGIN:STANDARD\r\nDTSTART:16011028T030000\r\nTZOFFSETFROM:{summer}",
            f"TZOFFSETTO:{winter}\r\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\r\nEND:STANDARD",
            f"BEGIN:DAYLIGHT\r\nDTSTART:16010325T020000\r\nTZOFFSETFROM:{winter}",
            f"TZOFFSETTO:{summer}\r\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3\r\nEND:DAYLIGHT",
            "END:VTIMEZONE",
        )
    )


def test_a_file_gives_its_series_exceptions_days_and_alarms():
    file = read(WEEK)
    chor, probe, arzt, ostsee, oma = file.entries

    assert (file.skipped, file.adjusted) == ([], [])
    assert (chor.zeit.start, chor.zeit.ende) == (berlin(3, 9, 19, 30), berlin(3, 9, 21))
    assert chor.wiederholung.bis == date(2027, 4, 27)
    assert chor.wiederholung.ausnahmen == (date(2027, 3, 16), date(2027, 4, 6))
    assert (chor.details, chor.vorlauf) == ("Ort: Gemeindesaal", Vorlauf(minuten=30))
    assert (probe.serie_id, probe.zeit.start) == (chor.id, berlin(4, 7, 18))
    assert (arzt.titel, arzt.zeit.ende) == ("Hausärztin, nüchtern; Überweisung", berlin(3, 30, 9))
    assert arzt.details == "Karte mitnehmen\nZweiter Stock"
    assert (ostsee.zeit.start, ostsee.zeit.ende) == (berlin(3, 26), berlin(3, 29))
    assert (oma.typ, oma.zeit.praezision, oma.zeit.ende) == ("geburtstag", "day", None)


def folded_every_ten_bytes(data):
    lines = (re.findall(rb".{1,10}", line) for line in data.splitlines())
    return b"\r\n".join(b"\r\n\t".join(line) for line in lines)


def with_zone_named(name, definition=""):
    renamed = WEEK.replace(b"TZID=Europe/Berlin", f'TZID="{name}"'.encode())
    return renamed.replace(b"END:VCALENDAR", f"{definition}\nEND:VCALENDAR".encode())


LOCAL_NAME = "(UTC+01:00) Amsterdam, Berlin, Bern, Rom, Stockholm, Wien"
VARIANTS = {
    "CRLF": WEEK.replace(b"\n", b"\r\n"),
    "CR": WEEK.replace(b"\n", b"\r"),
    "blank lines": WEEK.replace(b"\n", b"\n\n"),
    "trailing spaces": WEEK.replace(b"\n", b" \n"),
    "byte-order mark": b"\xef\xbb\xbf" + WEEK,
    "folded inside characters": folded_every_ten_bytes(WEEK),
    "floating times": WEEK.replace(b";TZID=Europe/Berlin", b""),
    "lower-case names": re.sub(rb"(?m)^[A-Z-]+(;[A-Z]+)?", lambda m: m[0].lower(), WEEK),
    "lower-case keywords": re.sub(rb"(?m)^(BEGIN|END|RRULE|TRIG).*", lambda m: m[0].lower(), WEEK),
    "Windows zone": with_zone_named("W. Europe Standard Time"),
    "prefixed zone": with_zone_named("/mozilla.org/20070129_1/Europe/Berlin"),
    "zone known by its clock changes": with_zone_named(LOCAL_NAME, outlook_zone(LOCAL_NAME)),
    "dates without their type": WEEK.replace(b";VALUE=DATE", b""),
    "a broken property that is not read": WEEK.replace(b"20270101T000000Z", b"0000"),
}


@pytest.mark.filterwarnings("ignore::icalendar.error.GloballyUniqueTZIDGuessed")
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_saved_another_way_reads_like_the_clean_one(variant):
    assert read(VARIANTS[variant]) == read(WEEK)


def test_a_zone_of_the_files_own_making_is_found_by_its_offsets():
    start = "DTSTART;TZID=Eigene:20270601T090000"
    (entry,) = read(calendar(outlook_zone("Eigene", "+0000", "+0100"), event(start))).entries

    assert entry.zeit.start == berlin(6, 1, 10)


def test_a_single_time_is_kept_in_the_users_zone_and_a_series_in_its_own():
    start = "DTSTART;TZID=America/New_York:20270316T090000"

    assert only(start).zeit.local_start.isoformat() == "2027-03-16T14:00:00+01:00"
    assert only("DTSTART:20270316T130000Z").zeit == only(start).zeit
    assert only(start, "RRULE:FREQ=WEEKLY").zeit.zone == "America/New_York"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"<html>Bitte anmelden</html>", "stands where BEGIN:VCALENDAR should"),
        (WEEK[: WEEK.index(b"SUMMARY:Ostsee")], "stops before END:VEVENT"),
        (WEEK.replace(b"END:VALARM\n", b""), "END:VEVENT stands where END:VALARM should"),
        (WEEK.replace(b"END:VEVENT\n", b"", 1), "BEGIN:VEVENT stands where END:VEVENT should"),
        (WEEK.decode().encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04", "ZIP archive"),
        (bytes(20_000_001), "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ((START, "RRULE:FREQ=SECONDLY"), "rule"),
        ((START, "RRULE:FREQ=DAILY;BYHOUR=8,20"), "rule"),
        ((START, "RRULE:FREQ=DAILY;INTERVAL=0"), "rule"),
        ((START, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"), "rule"),
        ((START, "RRULE:FREQ=MONTHLY;BYMONTHDAY=9,40"), "rule"),
        ((START, "RRULE:FREQ=WEEKLY;BYDAY=2TU"), "rule"),
        ((START, "RRULE:FREQ=DAILY", "RRULE:FREQ=WEEKLY"), "rule"),
        ((START, "RRULE:FREQ=OFT"), "broken"),
        ((START, "RRULE FREQ=DAILY"), "broken"),
        ((START, START), "broken"),
        ((START, "DTEND:20270309T100000Z"), "broken"),
        (("DTSTART:20270231T100000Z",), "broken"),
        (("DTSTART:00010101T000000",), "broken"),
        ((), "broken"),
        ((START, "X-NOVABERG-ENTRY:{}"), "broken"),
        (("DTSTART;TZID=Mond:20270309T193000",), "zone"),
    ],
)
def test_an_event_that_cannot_be_held_is_skipped_with_a_reason(lines, code):
    file = read(calendar(event(*lines, title="Seltsam"), event(START, uid="two")))

    assert [(remark.title, remark.code) for remark in file.skipped] == [("Seltsam", code)]
    assert [entry.uid for entry in file.entries] == ["two"]


def test_a_count_of_billions_is_a_series_without_an_end():
    assert only(START, "RRULE:FREQ=DAILY;COUNT=2000000000").wiederholung.bis is None


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ((START, "RRULE:FREQ=WEEKLY;BYDAY=FR"), "begins on 2027-03-12"),
        ((START, f"DESCRIPTION:{'x' * 5000}"), "cut to 4,000"),
    ],
)
def test_what_is_imported_with_a_change_is_reported(lines, reason):
    file = read(calendar(event(*lines)))

    assert len(file.entries) == 1
    assert [reason in remark.reason for remark in file.adjusted] == [True]


def test_extra_dates_become_entries_of_their_own():
    first, second = read(calendar(event(START, "RDATE:20270401T173000Z"))).entries

    assert (second.zeit.start, second.serie_id) == (berlin(4, 1, 19, 30), first.id)


def test_of_two_events_with_one_uid_the_later_revision_counts():
    file = read(calendar(event(START, "SEQUENCE:2", title="Neu"), event(START, title="Alt")))

    assert [entry.titel for entry in file.entries] == ["Neu"]
    assert [(remark.title, remark.code) for remark in file.skipped] == [("Alt", "duplicate")]


def test_a_task_is_skipped_and_named():
    file = read(calendar("BEGIN:VTODO\r\nUID:t\r\nSUMMARY:Steuer\r\nEND:VTODO"))

    assert [(remark.title, remark.code) for remark in file.skipped] == [("Steuer", "not_an_event")]


def test_a_whole_days_alarm_keeps_its_day():
    alarm = ("BEGIN:VALARM", "ACTION:DISPLAY", "TRIGGER:-PT15H", "END:VALARM")

    assert only("DTSTART;VALUE=DATE:20270309", *alarm).vorlauf == Vorlauf(tage=1)


def test_an_empty_rule_is_no_rule():
    assert only("DTSTART;VALUE=DATE:20270101", "RRULE:") == only("DTSTART;VALUE=DATE:20270101")


def test_a_rule_may_have_spaces_as_exchange_writes_them():
    assert only(START, "RRULE:FREQ=WEEKLY;BYDAY=MO, TU").wiederholung.wochentage == (0, 1)


@pytest.mark.parametrize(
    ("title", "years", "details"),
    [
        ("🎂 Ida Brandt (1958)", ("UNKNOWN-YEAR:0", "YEAR:1958"), "Jahrgang 1958"),
        ("Ida Brandt (*1958)", ("UNKNOWN-YEAR:0", "YEAR:1958"), "Jahrgang 1958"),
        ("🎂 Ida Brandt", ("UNKNOWN-YEAR:1",), None),
    ],
)
def test_a_birthday_of_nextcloud_belongs_to_its_person(title, years, details):
    marks = (f"X-NEXTCLOUD-BC-{mark}" for mark in ("FIELD-TYPE:BDAY", *years))
    yearly = ("DTSTART;VALUE=DATE:19700504", "RRULE:FREQ=YEARLY")

    (entry,) = read(calendar(event(*yearly, *marks, title=title))).entries

    assert (entry.typ, entry.details) == ("geburtstag", details)
    assert celebrant_of(entry).name == entry.personen[0].name == "Ida Brandt"
