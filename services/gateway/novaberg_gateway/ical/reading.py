"""Reads a calendar file into entries. This writes nothing, and takes seconds of CPU."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from icalendar import Component
from icalendar.parser import unescape_backslash

from novaberg_contracts.timeline import Entry, Imported
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.ical import nextcloud
from novaberg_gateway.ical.blocks import Block, blocks
from novaberg_gateway.ical.events import MAX_TITLE, Event, clean
from novaberg_gateway.ical.identity import EXTRAS
from novaberg_gateway.ical.result import Code, Remark, Unreadable
from novaberg_gateway.ical.series import MAX_EXCEPTIONS, entries_of
from novaberg_gateway.ical.zones import Zones

MAX_ENTRIES = 50_000
MAX_UID = 1000
MAX_EVENT_CHARACTERS = 300_000

# The others are neither parsed nor held against their event. "" is a line that has no name.
_READ = {
    *("", "BEGIN", "END", "UID", "SEQUENCE", "STATUS", "SUMMARY", "DESCRIPTION", "LOCATION"),
    *("DTSTART", "DTEND", "DURATION", "RRULE", "EXRULE", "RDATE", "EXDATE", "RECURRENCE-ID"),
    *("ACTION", "TRIGGER", EXTRAS, *nextcloud.PROPERTIES),
}
_OTHER_KINDS = {
    "VTODO": "a task",
    "VJOURNAL": "a journal entry",
    "VFREEBUSY": "a list of busy times",
}
_WRONG_VALUE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError)


@dataclass
class CalendarFile:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    adjusted: list[Remark] = field(default_factory=list)

    def items(self) -> list[Imported]:
        own: dict[UUID | None, list[UUID]] = defaultdict(list)
        for entry in self.entries:
            own[entry.serie_id].append(entry.id)
        return [
            Imported(entry=entry, einzelne=tuple(own[entry.id][:MAX_EXCEPTIONS]))
            for entry in self.entries
        ]


def read_calendar(data: bytes, zone: str, year: int) -> CalendarFile:
    """`zone` is the user's, and `year` the present one. Raises `Refused` if the file is broken."""
    file, zones = CalendarFile(), Zones(zone, year)
    by_uid: dict[str, list[Block]] = defaultdict(list)
    for count, block in enumerate(_components(data, zones)):
        _check_count(count + 1)
        if block.kind == "VEVENT":
            by_uid[_uid(block)].append(block)
        else:
            reason = f"it is {_OTHER_KINDS[block.kind]}, not an event"
            file.skipped.append(_remark(block, "not_an_event", reason))
    entries: dict[UUID, Entry] = {}
    for uid, group in by_uid.items():
        try:
            entries |= {entry.id: entry for entry in _read_group(uid, group, zones, file)}
        except Unreadable as error:
            file.skipped.append(_remark(group[0], error.code, str(error)))
        except _WRONG_VALUE as error:
            reason = f"one of its values is wrong or doubled ({clean(error)[:100]})"
            file.skipped.append(_remark(group[0], "broken", reason))
        _check_count(len(entries))
    file.entries = list(entries.values())
    return file


def _components(data: bytes, zones: Zones) -> Iterator[Block]:
    for block in blocks(data):
        if block.kind == "VTIMEZONE":
            zones.define(block)
        elif block.kind == "X-WR-TIMEZONE":
            zones.floating = block.value(block.kind)
        elif block.kind == "VEVENT" or block.kind in _OTHER_KINDS:
            yield Block(block.kind, [line for line in _own_lines(block) if line[0] in _READ])


def _own_lines(block: Block) -> Iterator[tuple[str, str]]:
    """An alarm has a UID, a summary and a description too. Those are not the event's."""
    depth = 0
    for name, line in block.lines:
        depth += (name == "BEGIN") - (name == "END")
        if depth < 2 or name in ("BEGIN", "END", "ACTION", "TRIGGER"):
            yield name, line


def _read_group(uid: str, group: list[Block], zones: Zones, file: CalendarFile) -> list[Entry]:
    if len(uid) > MAX_UID:
        raise Unreadable("broken", f"its UID has more than {MAX_UID:,} characters")
    events = [(Event(_parsed(block), zones), block) for block in group]
    events.sort(key=lambda each: int(each[0].component.get("SEQUENCE", 0)))
    changed = [event for event, _ in events if "RECURRENCE-ID" in event.component]
    mains = [each for each in events if "RECURRENCE-ID" not in each[0].component]
    entries = entries_of(uid, mains[-1][0] if mains else None, changed)
    reason = "a later event in the file has the same UID"
    file.skipped += [_remark(block, "duplicate", reason) for _, block in mains[:-1]]
    file.adjusted += [_remark(block, *note) for event, block in events for note in event.notes]
    return entries


def _parsed(block: Block) -> Component:
    text = "\r\n".join(filter(None, map(_plain, block.lines)))
    if len(text) > MAX_EVENT_CHARACTERS:
        raise Unreadable("broken", f"it has more than {MAX_EVENT_CHARACTERS:,} characters")
    component = Component.from_ical(text)
    for name, error in component.errors:
        raise Unreadable("broken", f"{name or 'a line'} cannot be read: {clean(error)[:100]}")
    return component


def _plain(line: tuple[str, str]) -> str:
    """Rules and times may come in lower case, with spaces or empty. The library takes none."""
    name, text = line
    if name in ("SUMMARY", "DESCRIPTION", "LOCATION", "UID", EXTRAS, ""):
        return text
    head, colon, value = text.rpartition(":")
    value = "".join(value.split()).upper()
    is_left_open = colon and not value and name in ("RRULE", "EXRULE", "RDATE", "EXDATE")
    return "" if is_left_open else f"{head}{colon}{value}"


def _uid(block: Block) -> str:
    """An event without a UID is known by its title and its start."""
    if uid := _text(block, "UID"):
        return uid
    content = f"{_text(block, 'SUMMARY')} {block.value('DTSTART')}"
    return hashlib.sha256(content.encode()).hexdigest()[:32]


def _text(block: Block, name: str) -> str:
    return clean(unescape_backslash(block.value(name)))


def _remark(block: Block, code: Code, reason: str) -> Remark:
    uid, title = _uid(block)[:MAX_UID], _text(block, "SUMMARY")[:MAX_TITLE]
    return Remark(uid=uid, title=title, code=code, reason=reason)


def _check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        message = f"the calendar file has over {MAX_ENTRIES:,} events; export fewer years at once"
        raise Refused("too_long", message)
