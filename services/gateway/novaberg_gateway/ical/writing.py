"""Entries as iCalendar text. The library escapes and folds; its components are too slow."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from icalendar import Timezone, vDuration, vText
from icalendar.parser import Contentline

from novaberg_contracts.timeline import Entry, Exported
from novaberg_gateway.ical.events import clean
from novaberg_gateway.ical.identity import EXTRAS, extras_of, uid_of
from novaberg_gateway.ical.rules import write_rule

_LINE_BYTES = 75
_ZONE_YEARS_AHEAD = 30


def write_calendar(name: str, entries: list[Exported], now: datetime) -> bytes:
    head = (
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Novaberg//Novaberg//DE",
        f"X-WR-CALNAME:{_text(name)}",
        "REFRESH-INTERVAL;VALUE=DURATION:PT15M",
        "X-PUBLISHED-TTL:PT15M",
    )
    zones = {each.entry.zeit.zone for each in entries if _by_wall_clock(each.entry)}
    # A calendar must have a component, and a zone is one that shows nothing.
    zones = zones if entries else {"UTC"}
    stamp = f"DTSTAMP:{_utc(now)}"
    return b"".join(
        (
            _folded(head),
            *(_zone(zone, now.year + _ZONE_YEARS_AHEAD) for zone in sorted(zones)),
            *(_folded(_event(each, stamp)) for each in entries),
            _folded(["END:VCALENDAR"]),
        )
    )


def _event(exported: Exported, stamp: str) -> Iterator[str]:
    entry = exported.entry
    title = _text(entry.titel)
    yield from ("BEGIN:VEVENT", f"UID:{_text(uid_of(entry))}", stamp)
    yield f"SEQUENCE:{entry.version - 1}"
    yield f"SUMMARY:{title}"
    if entry.details:
        yield f"DESCRIPTION:{_text(entry.details)}"
    yield from _times(entry)
    if entry.typ != "termin" or entry.zeit.praezision == "month":
        yield "TRANSP:TRANSPARENT"
    yield f"{EXTRAS}:{_text(extras_of(entry).model_dump_json(exclude_defaults=True))}"
    for minutes in exported.wecker:
        yield from ("BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{title}")
        yield from (_trigger(minutes), "END:VALARM")
    yield "END:VEVENT"


def _times(entry: Entry) -> Iterator[str]:
    zeit, series = entry.zeit, entry.wiederholung
    start, timed = zeit.local_start, zeit.praezision == "minute"
    end = zeit.local_ende if timed else zeit.vorbei_ab.astimezone(start.tzinfo)
    yield f"DTSTART{_moment(entry, start)}"
    if end:
        yield f"DTEND{_moment(entry, end)}"
    if series:
        yield f"RRULE:{write_rule(series, start, timed)}"
        for day in series.ausnahmen:
            yield f"EXDATE{_moment(entry, datetime.combine(day, start.timetz()))}"


def _moment(entry: Entry, local: datetime) -> str:
    if _by_wall_clock(entry):
        return f";TZID={entry.zeit.zone}:{local:%Y%m%dT%H%M%S}"
    return f":{_utc(local)}" if entry.zeit.praezision == "minute" else f";VALUE=DATE:{local:%Y%m%d}"


def _by_wall_clock(entry: Entry) -> bool:
    """A single time goes out in UTC, which is plain even in the hour that the clocks repeat."""
    repeats = entry.wiederholung is not None
    return repeats and entry.zeit.praezision == "minute" and entry.zeit.zone != "UTC"


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return vText(clean(text)).to_ical().decode()


def _folded(lines: Iterable[str]) -> bytes:
    encoded = (
        raw if len(raw := line.encode()) < _LINE_BYTES else Contentline(line).to_ical()
        for line in lines
    )
    return b"\r\n".join(encoded) + b"\r\n"


@lru_cache(256)
def _trigger(minutes: int) -> str:
    return f"TRIGGER:{vDuration(timedelta(minutes=minutes)).to_ical().decode()}"


@lru_cache(64)
def _zone(zone: str, last_year: int) -> bytes:
    definition = Timezone.from_tzinfo(ZoneInfo(zone), zone, last_date=date(last_year, 1, 1))
    text: bytes = definition.to_ical()
    return text
