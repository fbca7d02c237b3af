"""One VEVENT as an entry."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Component
from icalendar.parser import unescape_backslash
from pydantic import ValidationError

from novaberg_contracts.timeline import Entry, Person, Vorlauf, When
from novaberg_gateway.ical.identity import EXTRAS, Extras, named
from novaberg_gateway.ical.nextcloud import as_celebration
from novaberg_gateway.ical.result import Code, Unreadable
from novaberg_gateway.ical.rules import LAST_DAY, read_rule
from novaberg_gateway.ical.zones import Zones

MAX_TITLE, MAX_DETAILS = 200, 4000
UNTITLED = "Ohne Titel"
# Apple puts a birthday whose year is unknown into 1604.
FIRST_DAY = date(1600, 1, 1)
YEAR = timedelta(days=366)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_BIRTHDAY = re.compile(r"geburtstag|birthday", re.IGNORECASE)


def clean(text: object) -> str:
    return unicodedata.normalize("NFC", _CONTROL.sub("", str(text))).strip()


def listed(value: Any) -> list[Any]:
    """The library gives a list only for a property that occurs more than once."""
    return value if isinstance(value, list) else [] if value is None else [value]


class Event:
    """Raises `Unreadable`, or whatever the library raises for a value that is wrong."""

    def __init__(self, component: Component, zones: Zones) -> None:
        self.component: Any = component
        """The types of its values depend on the file."""
        self._zones = zones
        self.notes: list[tuple[Code, str]] = []
        if "DTSTART" not in component:
            raise Unreadable("broken", "it has no start")
        start: Any = component["DTSTART"]
        self.timed = isinstance(start.dt, datetime)
        self.start = self.moment("DTSTART")

    def moment(self, name: str) -> datetime:
        return self._located(self.component[name].dt, self.component[name].params.get("TZID"))

    def moments(self, name: str) -> list[datetime]:
        """The values of EXDATE or RDATE."""
        found = []
        for values in listed(self.component.get(name)):
            for value in values.dts:
                if isinstance(value.dt, tuple):
                    raise Unreadable("rule", "it has extra dates with lengths of their own")
                found.append(self.in_series(value.dt, values.params.get("TZID")))
        return found

    def in_series(self, value: date, tzid: str | None) -> datetime:
        """A time that names an occurrence. Without a zone or an hour, it has the start's."""
        if not isinstance(value, datetime):
            return datetime.combine(value, self.start.timetz())
        if not tzid and value.tzinfo is None:
            return value.replace(tzinfo=self.start.tzinfo)
        moment = self._located(value, tzid)
        if not self.timed and moment.time() == time():
            return moment.replace(tzinfo=self.start.tzinfo)
        return moment.astimezone(self.start.tzinfo)

    def entry(self, uid: str) -> Entry:
        component, start, series = self.component, self.start, None
        if rules := listed(component.get("RRULE")):
            if len(rules) > 1 or "EXRULE" in component:
                raise Unreadable("rule", "the calendar holds one rule for a series, not several")
            if self._end() - start > YEAR:
                raise Unreadable("rule", "each of its occurrences lasts more than a year")
            series, first, notes = read_rule(rules[0], start, self.timed)
            start = datetime.combine(first, start.timetz())
            self.notes += [("rule", note) for note in notes]
        titel = self._cut("title", clean(component.get("SUMMARY", "")) or UNTITLED, MAX_TITLE)
        entry_id, foreign_uid = named(uid)
        is_birthday = series and series.takt == "yearly" and _BIRTHDAY.search(titel)
        entry = Entry(
            id=entry_id,
            uid=foreign_uid,
            typ="geburtstag" if is_birthday and not self.timed else "termin",
            titel=titel,
            details=self._cut("description", self._details(), MAX_DETAILS) or None,
            zeit=self.when(start, repeats=series is not None),
            wiederholung=series,
            vorlauf=self._lead(),
            zustand="abgesagt"
            if clean(component.get("STATUS")).upper() == "CANCELLED"
            else "aktiv",
        )
        if EXTRAS in component:
            return _with_extras(entry, str(component[EXTRAS]))
        return as_celebration(entry, component)

    def when(self, start: datetime, *, repeats: bool = False) -> When:
        """With the event's length. Only a series keeps its own zone, as its hour depends on it."""
        end = self._end().astimezone(self.start.tzinfo)
        if end.astimezone(UTC) < self.start.astimezone(UTC):
            raise Unreadable("broken", "it ends before it starts")
        if start != self.start:
            end = start + (end - self.start)
        if not self.timed and end.time() == time():
            end -= timedelta(1)
        elif not self.timed:
            end = datetime.combine(end.date(), start.timetz())
        if not FIRST_DAY <= start.date() <= LAST_DAY or end.date() > LAST_DAY:
            raise Unreadable("broken", f"it lies outside {FIRST_DAY:%Y} to {LAST_DAY:%Y}")
        start_utc, end_utc = start.astimezone(UTC), end.astimezone(UTC)
        return When(
            start=start_utc,
            ende=end_utc if end_utc > start_utc else None,
            praezision="minute" if self.timed else "day",
            zone=str(start.tzinfo if repeats else self._zones.user),
        )

    def _located(self, value: date, tzid: str | None) -> datetime:
        if not isinstance(value, datetime):
            return datetime.combine(value, time(), self._zones.user)
        in_utc = value.tzinfo is not None and (not tzid or str(value.tzinfo) == "UTC")
        zone = ZoneInfo("UTC") if in_utc else self._zones.of(tzid)
        return value.replace(tzinfo=zone, second=0)

    def _end(self) -> datetime:
        if "DTEND" in self.component:
            end = self.component["DTEND"]
            if isinstance(end.dt, datetime) and not end.dt.tzinfo and "TZID" not in end.params:
                return end.dt.replace(tzinfo=self.start.tzinfo, second=0)
            return self.moment("DTEND")
        length = self.component["DURATION"].dt if "DURATION" in self.component else timedelta()
        days = timedelta(length.days)
        return (self.start + days).astimezone(UTC) + (length - days)

    def _details(self) -> str:
        place = clean(self.component.get("LOCATION", ""))
        parts = (place and f"Ort: {place}", clean(self.component.get("DESCRIPTION", "")))
        return "\n".join(filter(None, parts))

    def _cut(self, what: str, text: str, limit: int) -> str:
        if len(text) <= limit:
            return text
        self.notes.append(("shortened", f"its {what} was cut to {limit:,} characters"))
        return text[: limit - 1] + "…"

    def _lead(self) -> Vorlauf | None:
        """An entry reminds once: at the alarm nearest to its start. A whole day's keeps its day."""
        leads = []
        for alarm in self.component.subcomponents:
            if "TRIGGER" in alarm and clean(alarm.get("ACTION")).upper() != "NONE":
                trigger = alarm["TRIGGER"]
                if isinstance(trigger.dt, timedelta):
                    from_end = clean(trigger.params.get("RELATED")).upper() == "END"
                    leads.append(-trigger.dt - (self._end() - self.start) * from_end)
                else:
                    leads.append(self.start - self._located(trigger.dt, None))
        if not self.timed:
            leads = [timedelta(-(-lead).days) for lead in leads]
        lead = min((lead for lead in leads if timedelta() <= lead <= YEAR), default=None)
        if lead is None or not (lead or self.timed):
            return None
        return Vorlauf(tage=lead.days, minuten=lead.seconds // 60)


def _with_extras(entry: Entry, text: str) -> Entry:
    try:
        # The library leaves a property that it does not know escaped.
        extras = Extras.model_validate_json(unescape_backslash(text))
    except ValidationError:
        raise Unreadable("broken", f"its {EXTRAS} is not as Novaberg writes it") from None
    zeit = entry.zeit
    if extras.monat and zeit.praezision == "day":
        last = zeit.local_ende and zeit.local_ende.replace(day=1).astimezone(UTC)
        ende = last if last and last > zeit.start else None
        zeit = zeit.model_copy(update={"praezision": "month", "ende": ende})
    return entry.model_copy(
        update={
            "typ": extras.typ,
            "art": extras.art,
            "zeit": zeit,
            "personen": tuple(Person(name=name) for name in extras.personen),
            "vorlauf": extras.vorlauf and Vorlauf(**dict(extras.vorlauf)),
            "serie_id": extras.serie_id,
        }
    )
