"""Finds the IANA zone that a file's TZID stands for."""

import contextlib
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta, weekday
from icalendar import Component
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from novaberg_gateway.domain.checks import checked_zone
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.ical.blocks import Block
from novaberg_gateway.ical.result import Unreadable
from novaberg_gateway.ical.rules import weekdays_of

_Probe = tuple[datetime, timedelta]
_WINDOWS = {name.lower(): zone for name, zone in WINDOWS_TO_OLSON.items()}


class Zones:
    def __init__(self, user: str, year: int) -> None:
        self.user = ZoneInfo(user)
        self.floating: str | None = None
        """The calendar's own zone, if it names one."""
        self._year = year
        self._defined: dict[str, Block] = {}
        self._found: dict[str, str | None] = {}

    def define(self, block: Block) -> None:
        self._defined[block.value("TZID").replace("\\", "")] = block

    def of(self, tzid: str | None) -> ZoneInfo:
        if not tzid:
            known = self.floating and _by_name(self.floating)
            return ZoneInfo(known) if known else self.user
        if tzid not in self._found:
            self._found[tzid] = _by_name(tzid) or self._by_definition(tzid)
        if zone := self._found[tzid]:
            return ZoneInfo(zone)
        raise Unreadable("zone", f"its time zone {tzid[:60]!r} is not known")

    def _by_definition(self, tzid: str) -> str | None:
        """Outlook names zones in the user's language, so only their clock changes tell."""
        block = self._defined.get(tzid.replace("\\", ""))
        if block is None or not (probes := _probes(block, self._year)):
            return None
        for zone in filter(None, map(_by_name, (self.user.key, *WINDOWS_TO_OLSON.values()))):
            if all(ZoneInfo(zone).utcoffset(moment) == offset for moment, offset in probes):
                return zone
        return None


def _by_name(tzid: str) -> str | None:
    # Older programs put their own name first: /mozilla.org/20070129_1/Europe/Berlin.
    parts = _WINDOWS.get(tzid.strip().lower(), tzid).split("/")
    for count in (3, 2, 1):
        with contextlib.suppress(Refused):
            return checked_zone("/".join(parts[-count:]))
    return None


def _probes(block: Block, year: int) -> list[_Probe]:
    """Wall-clock times of that year, with the offsets that the definition gives them."""
    first = next((n for n, (name, _) in enumerate(block.lines) if n and name == "BEGIN"), -1)
    text = "\r\n".join(line for _, line in block.lines[first:-1])
    periods: list[Any] = Component.from_ical(text, multiple=True)
    periods.sort(key=lambda period: period["DTSTART"].dt)
    if not periods:
        return []
    newest = {period.name: period for period in periods}.values()
    switching = [p for p in newest if "RRULE" in p and "UNTIL" not in p["RRULE"]]
    if len({period["TZOFFSETTO"].td for period in switching}) < 2:
        offset = periods[-1]["TZOFFSETTO"].td
        return [(_noon(year, month), offset) for month in (1, 7)]
    probes = []
    for period in switching:
        ((nth, day),) = weekdays_of(period["RRULE"])
        switch = _noon(year, int(period["RRULE"]["BYMONTH"][0])) + relativedelta(
            day=1 if nth > 0 else 31, weekday=weekday(day, nth)
        )
        probes += [
            (switch - timedelta(1), period["TZOFFSETFROM"].td),
            (switch, period["TZOFFSETTO"].td),
        ]
    return probes


def _noon(year: int, month: int) -> datetime:
    return datetime(year, month, 1, 12)  # noqa: DTZ001
