"""Everything that has a date."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.triples import Candidate, EventArt, Zeitlage

Precision = Literal["minute", "day", "month"]
EntryType = Literal[
    "termin", "deadline", "geburtstag", "jahrestag", "erinnerung", "ereignis", "erinnerungs_anker"
]
Befund = Literal[
    "ok",
    "vorhanden",
    "titel_fehlt",
    "zeit_fehlt",
    "tag_fehlt",
    "vage",
    "unlesbar",
    "vergangen",
    "zu_fein",
    "kein_ziel",
    "mehrere_ziele",
    "umfang_fehlt",
    "duplikat",
    "konflikt",
    "zu_lang",
    "aenderung_fehlt",
]
Change = Literal["angelegt", "verschoben", "geaendert", "abgesagt", "geloescht", "vergessen"]
EventOutcome = Literal[
    "angelegt", "identisch", "verschoben", "abgesagt", "ohne_zeit", "kein_ereignis", "fehler"
]


class When(Value):
    """A point or span. Days and months start at local midnight; `ende` is the last one's start."""

    start: AwareDatetime
    ende: AwareDatetime | None = None
    praezision: Precision
    zone: str

    @property
    def local_start(self) -> datetime:
        return self.start.astimezone(ZoneInfo(self.zone))

    @property
    def local_ende(self) -> datetime | None:
        return self.ende and self.ende.astimezone(ZoneInfo(self.zone))

    @property
    def vorbei_ab(self) -> datetime:
        """Its end or else its start; for days and months, the midnight after the last one."""
        if self.praezision == "minute":
            return (self.ende or self.start).astimezone(UTC)
        last = self.local_ende or self.local_start
        if self.praezision == "month":
            after = (last.date().replace(day=1) + timedelta(31)).replace(day=1)
        else:
            after = last.date() + timedelta(1)
        return datetime.combine(after, time(), last.tzinfo).astimezone(UTC)

    def upcoming(self, now: datetime) -> bool:
        """The one definition of upcoming and past."""
        return now <= self.vorbei_ab if self.praezision == "minute" else now < self.vorbei_ab


class Recurrence(Value):
    takt: Literal["daily", "weekly", "monthly", "yearly"]
    intervall: int = 1
    wochentage: tuple[int, ...] = ()
    """Monday is 0."""
    bis: date | None = None
    nter: int | None = None
    """For a monthly series on a weekday: which one of the month; -1 is the last."""
    tag: int | None = None
    """The day of the month, where the start's month is too short to show it."""
    ausnahmen: tuple[date, ...] = ()
    """Local days whose occurrence was deleted, or moved into an entry of its own."""
    regel: str | None = None
    """Where the fields above cannot say which days an imported series has, the parts of its RRULE
    that do: "BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"."""


class Vorlauf(Value):
    """How long before an entry its reminder is due."""

    monate: int = 0
    tage: int = 0
    minuten: int = 0


class Person(Value):
    name: str
    entity_id: UUID | None = None


class Entry(Value):
    """The current version of an entry. In a read of a range, one occurrence of it."""

    id: UUID
    version: int = 1
    typ: EntryType
    titel: str
    details: str | None = None
    zeit: When
    wiederholung: Recurrence | None = None
    personen: tuple[Person, ...] = ()
    art: EventArt | None = None
    zustand: Literal["aktiv", "abgesagt", "geloescht"] = "aktiv"
    turn: int = 0
    vorlauf: Vorlauf | None = None
    serie_id: UUID | None = None
    """The series that this was an occurrence of, before it was changed on its own."""
    uid: str | None = None
    """Its name in the calendar that it was imported from."""


class EntryWritten(Event, type="timeline.entry_written"):
    """An entry's first or next version."""

    aenderung: Change
    entry: Entry
    faellig: AwareDatetime | None = None
    """When its next reminder is due."""
    vergessen: tuple[int, ...] = ()
    """In format 1, the turns whose versions of it must not be read any more."""


class ReminderAdvanced(Event, type="timeline.reminder_advanced"):
    """An entry's reminder was sent, or has lapsed."""

    entry_id: UUID
    gesendet: bool
    faellig: AwareDatetime | None


class PeopleLinked(Event, type="timeline.people_linked"):
    """The people of an entry got their entity ids or names, or followed a merge."""

    entry: Entry


class Reminder(Value):
    entry: Entry
    faellig: AwareDatetime
    verspaetet: bool = False

    def title_only(self) -> "Reminder":
        entry = Entry(**self.entry.model_dump(include={"id", "typ", "titel", "zeit"}))
        return self.model_copy(update={"entry": entry})


class EventResult(Value):
    kandidat: int
    """The candidate's place in the order."""
    ausgang: EventOutcome
    entry: Entry | None = None
    zeitlage: Zeitlage | None = None


class EventsOrdered(Event, type="sachlage.events_ordered", lasts=False):
    """Asks `timeline` to put candidates through the gate for other people's events."""

    anlass: Literal["passiv", "ausdruecklich", "zustimmung"]
    zone: str
    kandidaten: tuple[Candidate, ...]


class EventOrderResult(Event):
    ergebnisse: tuple[EventResult, ...]


class EventsEntered(EventOrderResult, type="timeline.events_entered", lasts=False):
    """The result of an order that the reply waits for."""


class EventsNoticed(EventOrderResult, type="timeline.events_noticed", lasts=False):
    """The result of a passive order."""


class CalendarForm(Value):
    """One order for the calendar, with what the user has decided so far."""

    action: Literal["create", "read", "reschedule", "update", "delete"]
    titel: str | None = None
    target: str | None = None
    target_id: UUID | None = None
    target_zeit: str | None = None
    """A date that narrows the target, or names one occurrence of a series."""
    vorkommen: AwareDatetime | None = None
    """With `target_id`: the start of the occurrence that was picked on a page."""
    zeitausdruck: str | None = None
    zeit: When | None = None
    wiederholung: Recurrence | None = None
    """With `zeit`, what was put into fields. It takes the place of `zeitausdruck`."""
    zeitlage: Zeitlage | None = None
    gesprochen: AwareDatetime | None = None
    """When the time expression was said, if that was in an earlier turn."""
    event_type: EntryType | None = None
    details: str | None = None
    personen: tuple[Person, ...] = ()
    vorlauf: str | None = None
    """A quoted lead time for the reminder."""
    bezug: str | None = None
    """The entry that the time hangs on: "eine Stunde nach dem Zahnarzt"."""
    bezug_zeit: str | None = None
    """Or the quoted time that it hangs on, from the same message."""
    abgesagt: bool = False
    vorziehen: bool = False
    """The verb of a move says "earlier"."""
    ab_heute: bool = False
    """The new time of a move counts from today, as for a new entry, not from the old entry."""
    umfang: Literal["einzeln", "serie"] | None = None
    akzeptiert: tuple[Literal["konflikt", "duplikat", "vergangen"], ...] = ()


class CalendarCheck(Value):
    befund: Befund
    entry: Entry | None = None
    """The entry as it would stand afterwards."""
    vorher: Entry | None = None
    andere: tuple[Entry, ...] = ()
    """The hits of a read, the targets to pick from, the duplicate, or the entries in conflict."""
    nebenbei: tuple[Entry, ...] = ()
    """Whole-day entries that it overlaps, which are only mentioned."""
    grund: str = ""
    """In German: why a time is `unlesbar` or `zu_fein`, or what is `zu_lang`."""
    annahmen: tuple[str, ...] = ()
    """In German: what was assumed in reading the time."""
    zeitraum: When | None = None
    """The range that was read, or the one within which a day is missing."""
    ausgelassen: int = 0
    """How many more hits there are than `andere` shows."""
    aehnlich: bool = False
    """No entry fits, but the one in `andere` has most of the words."""


class CheckCalendarOrder(Query[CalendarCheck], type="timeline.check_order"):
    """What the form would do. For `read`, this is the whole order."""

    form: CalendarForm
    zone: str


class CalendarOrdered(Event, type="auftraege.calendar_ordered", lasts=False):
    """Asks `timeline` to check these forms again and write them, in order."""

    zone: str
    formulare: tuple[CalendarForm, ...]


class CalendarResult(Value):
    ausgang: Literal["abgeschlossen", "abgelehnt", "fehler"]
    geaendert: bool = False
    check: CalendarCheck | None = None
    entries: tuple[Entry, ...] = ()
    """Every entry that was written; moving one occurrence of a series writes two."""


class CalendarWritten(Event, type="timeline.calendar_written", lasts=False):
    ergebnisse: tuple[CalendarResult, ...]


class Imported(Value):
    """An entry as a calendar file has it. Its id follows from its UID."""

    entry: Entry
    einzelne: tuple[UUID, ...] = ()
    """Its occurrences that the file has as entries of their own. Any others go."""


class ImportOrdered(Event, type="sachlage.import_ordered", lasts=False):
    """Asks `timeline` to make these entries what the file says, with no question asked."""

    kalender: tuple[Imported, ...]


class EntriesImported(Event, type="timeline.entries_imported"):
    versionen: tuple[EntryWritten, ...]


class ImportFinished(Event, type="timeline.import_finished", lasts=False):
    fehler: bool = False
    verschoben: tuple[Entry, ...] = ()
    """Entries that moved or went. Facts and memories may hang on those, but not on new ones."""


class TimelineClosed(Event, type="timeline.closed", lasts=False):
    next_due: AwareDatetime | None = None


class Termine(Value):
    eigene: tuple[Entry, ...] = ()
    ereignisse: tuple[Entry, ...] = ()
    ausgelassen: int = 0
    erinnerungen: tuple[Reminder, ...] = ()
    """Due and not yet sent; only if asked for."""


class ReadTermine(Query[Termine], type="timeline.termine"):
    """The window around the speaking time, and the upcoming events of these people."""

    zone: str
    personen: tuple[UUID, ...] = ()
    erinnerungen: bool = False


class Entries(Value):
    entries: tuple[Entry, ...] = ()
    more: bool = False
    unlesbar: str | None = None
    """In German: why the period asked about could not be read, so that nothing was searched."""


class FindEntries(Query[Entries], type="timeline.find"):
    """Active entries that meet every filter given. `ids` finds them in any state."""

    zone: str
    ids: tuple[UUID, ...] = ()
    stichwort: str | None = None
    zeitausdruck: str | None = None
    zeitlage: Zeitlage | None = None
    person: UUID | None = None
    art: EventArt | None = None
    limit: int = 20


class ListEntries(Query[Entries], type="timeline.list"):
    """A page of the active entries, each series once, without memory anchors."""

    offset: int = 0
    limit: int = 500


class ListAgenda(Query[Entries], type="timeline.agenda"):
    """The same entries, the upcoming before the past, and each series at its next occurrence."""

    offset: int = 0
    limit: int = 50


class ListOccurrences(Query[Entries], type="timeline.occurrences"):
    """A page of every occurrence that touches these days, by start."""

    zone: str
    von: date
    bis: date
    offset: int = 0


class ListBirthdays(Query[Entries], type="timeline.birthdays"):
    """The birthday entries, each at its next occurrence, the nearest first."""

    personen: tuple[UUID, ...] = ()
    ab: date | None = None
    """With `personen`, it reaches those that a long list leaves out."""


class ReadVersions(Query[Entries], type="timeline.versions"):
    """Every version of one entry, oldest first."""

    entry_id: UUID


class ReadWritten(Query[Entries], type="timeline.written"):
    """The versions that one turn wrote."""

    turn: int


class Exported(Value):
    entry: Entry
    wecker: tuple[int, ...] = ()
    """When it reminds, in minutes from its start."""


class Export(Value):
    entries: tuple[Exported, ...] = ()
    more: bool = False


class ExportEntries(Query[Export], type="timeline.export"):
    """A page of the active entries, by id, so that a change between two pages hides none."""

    after: UUID | None = None
