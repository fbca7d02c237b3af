"""A contact as the lines that she keeps, and as entries of the calendar."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from uuid import UUID, uuid5
from zoneinfo import ZoneInfo

from novaberg_contracts.timeline import Entry, Person, Recurrence, When
from novaberg_contracts.triples import BirthDate
from novaberg_gateway.imports.vcard import Card
from novaberg_german import cards
from novaberg_german.birthdates import in_year, with_year
from novaberg_german.times.wording import MONTHS

_LONGEST_VALUE = 200
"""With its label, a line fits a quotation."""


@dataclass(frozen=True)
class Line:
    text: str
    relative: tuple[str, str] | None = None
    day: BirthDate | None = None
    occasion: str | None = None
    """None for a birthday, and empty for an anniversary that has no label."""


def lines_of(card: Card) -> list[Line]:
    lines = {line.text: line for line in _lines(card)}
    return list(lines.values()) or [Line(cards.line("eintrag", card.name, "ohne Angaben"))]


def _lines(card: Card) -> Iterator[Line]:
    name = card.name
    if card.birthday:
        yield Line(cards.line("geburtstag", name, _spoken(card.birthday)), day=card.birthday)
    for occasion, day in card.anniversaries:
        value = f"{_spoken(day)} ({occasion})" if occasion else _spoken(day)
        yield Line(cards.line("jahrestag", name, value), day=day, occasion=occasion)
    for word, who in card.relatives:
        yield Line(cards.line(word, name, who), relative=(word, who))
    values = {"spitzname": card.nicknames, **card.values}
    for kind in sorted(values, key=lambda kind: kind == "notiz"):
        for value in values[kind] if kind == "notiz" else ["; ".join(values[kind])]:
            for part in textwrap.wrap(value, _LONGEST_VALUE, break_on_hyphens=False):
                yield Line(cards.line(kind, name, part))


def entry_of(line: Line, contact: UUID, person: Person, now: datetime, zone: str) -> Entry:
    """It starts on the last such day, as a birthday does that the user has told."""
    assert line.day is not None
    day, today = line.day, now.astimezone(ZoneInfo(zone)).date()
    first = next(d for d in (in_year(day, today.year - n) for n in (0, 1)) if d <= today)
    since = f"Seit {day.jahr}" if day.jahr else None
    is_birthday = line.occasion is None
    titel = cards.title("geburtstag" if is_birthday else "jahrestag", person.name)
    return Entry(
        id=uuid5(contact, "Geburtstag" if is_birthday else f"Jahrestag {line.occasion}"),
        typ="geburtstag" if is_birthday else "jahrestag",
        titel=f"{titel} ({line.occasion})" if line.occasion else titel,
        details=with_year(None, day.jahr) if is_birthday else since,
        zeit=When(
            start=datetime.combine(first, time(), ZoneInfo(zone)), praezision="day", zone=zone
        ),
        wiederholung=Recurrence(takt="yearly", tag=day.tag if first.day != day.tag else None),
        personen=(person,) if person.entity_id else (),
    )


def _spoken(day: BirthDate) -> str:
    return f"{day.tag}. {MONTHS[day.monat - 1]} {day.jahr or ''}".strip()
