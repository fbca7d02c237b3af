"""Other people's life events: which readings pass, and what they do to the entries known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from dateutil.relativedelta import relativedelta

from novaberg_contracts.timeline import Entry, EventOutcome, Person, When
from novaberg_contracts.triples import Candidate, EventReading
from novaberg_german.text.words import words
from novaberg_german.times import Duration, Reading, resolve, resolve_move
from novaberg_timeline.domain.drafts import with_qualifier
from novaberg_timeline.domain.occurrences import Window
from novaberg_timeline.domain.people import same_person
from novaberg_timeline.domain.readings import reading_of, when_of
from novaberg_timeline.domain.titles import same_title, stems, title_within
from novaberg_timeline.domain.tuning import Tuning
from novaberg_timeline.domain.versions import Write, revised


@dataclass(frozen=True)
class Report:
    """An event that has passed the gate, as it was told."""

    event: EventReading
    person: Person
    spoken: datetime
    zone: str
    turn: int
    new_id: UUID


@dataclass(frozen=True)
class Verdict:
    ausgang: EventOutcome
    entry: Entry | None = None
    write: Write | None = None


def is_open_to_gate(candidate: Candidate) -> bool:
    is_told = candidate.sprecher in ("mensch", None) and candidate.bitte != "vergessen"
    return is_told and candidate.geburtstag is None


def passes(event: EventReading, tuning: Tuning) -> bool:
    """It happens to another person, and one who can be told from others."""
    who = event.person
    known = who.name or who.link or who.entity_id
    titled = 0 < len(event.titel.strip()) <= tuning.title_length
    return bool(known) and who.selbst is None and titled


def is_quoted(expression: str, candidate: Candidate) -> bool:
    """Every word is the user's. They may stand apart: "morgen hat sie um 10 …"."""
    said = " ".join([*candidate.belege, candidate.zeitausdruck or ""])
    return set(words(expression)) <= set(words(said))


def decide(report: Report, events: Sequence[Entry]) -> Verdict:
    event = report.event
    known = [entry for entry in events if _same_event(entry, report)]
    ahead = (entry for entry in known if entry.zeit.upcoming(report.spoken))
    upcoming = min(ahead, key=lambda entry: entry.zeit.start, default=None)
    if event.abgesagt:
        return _called_off(upcoming) if upcoming else Verdict("abgesagt")
    announced = event.zeitlage != "berichtet"
    reading = _time(report, upcoming if announced else None)
    if reading is None:
        return _repeated(upcoming, event) if upcoming and announced else Verdict("ohne_zeit")
    zeit = when_of(reading)
    if same := next((entry for entry in known if _holds(zeit, entry.zeit)), None):
        return _repeated(same, event)
    clarified = next((entry for entry in known if _holds(entry.zeit, zeit)), None)
    if old := clarified or (upcoming if announced and zeit.upcoming(report.spoken) else None):
        details = with_qualifier(old.details, reading)
        moved = revised(old, zeit=zeit, titel=_better_title(old, event), details=details)
        return Verdict("verschoben", moved, Write("verschoben", moved))
    entry = Entry(
        id=report.new_id,
        typ="ereignis",
        titel=event.titel.strip(),
        details=with_qualifier(None, reading),
        zeit=zeit,
        personen=(report.person,),
        art=event.art,
        turn=report.turn,
    )
    return Verdict("angelegt", entry, Write("angelegt", entry))


def _same_event(entry: Entry, report: Report) -> bool:
    event = report.event
    alike = event.art != "sonstiges" or same_title(entry.titel, event.titel)
    theirs = any(same_person(person, report.person) for person in entry.personen)
    return entry.art == event.art and alike and theirs


def _holds(outer: When, inner: When) -> bool:
    return Window.of(outer).contains(Window.of(inner))


def _time(report: Report, upcoming: Entry | None) -> Reading | None:
    expression, at, zone = report.event.zeitausdruck or "", report.spoken, report.zone
    zeitlage = report.event.zeitlage or "angekuendigt"
    reading = resolve(expression, at, zone, zeitlage=zeitlage, typ="ereignis")
    if upcoming and (isinstance(reading, Duration) or upcoming.zeit.praezision == "month"):
        # "eine Woche später" and "am 12." count from what is known.
        reading = resolve_move(expression, reading_of(upcoming.zeit), at, zone, typ="ereignis")
    if not isinstance(reading, Reading) or reading.recurrence:
        return None
    if zeitlage == "berichtet" and reading.end and not reading.open_range:
        # "seit drei Wochen" dates the event at the start of that time.
        ends_now = Window.of(when_of(reading)).end >= at and reading.precision != "month"
        reading = replace(reading, end=None) if ends_now else reading
    return _in_known_year(reading, upcoming) if upcoming else reading


def _in_known_year(reading: Reading, upcoming: Entry) -> Reading:
    """After "im Juni 2029", "am 12. Juni" is in 2029."""
    known = upcoming.zeit.local_start
    if reading.year_given or reading.end or reading.start.month != known.month:
        return reading
    years = max(known.year - reading.start.year, 0)
    return replace(reading, start=reading.start + relativedelta(years=years))


def _called_off(entry: Entry) -> Verdict:
    off = revised(entry, zustand="abgesagt")
    return Verdict("abgesagt", off, Write("abgesagt", off))


def _repeated(entry: Entry, event: EventReading) -> Verdict:
    titel = _better_title(entry, event)
    if titel == entry.titel:
        return Verdict("identisch", entry)
    renamed = revised(entry, titel=titel)
    return Verdict("identisch", renamed, Write("geaendert", renamed))


def _better_title(entry: Entry, event: EventReading) -> str:
    """ "Umzug nach Ulm" replaces "Umzug nach Kiel"; a plain "Umzug" does not."""
    says_less = len(stems(event.titel)) < len(stems(entry.titel))
    return entry.titel if says_less or title_within(event.titel, entry.titel) else event.titel
