"""Orders for notes, the calendar, directives and the character."""

from typing import Literal
from uuid import UUID

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.conversation import Answer, Exchange
from novaberg_contracts.timeline import CalendarCheck, CalendarForm, Entry

Agent = Literal["notizen", "timeline", "direktiven", "charakter"]


class Route(Value):
    """One request in a message, and the agent that takes it."""

    agent: Agent
    text: str
    """The verbatim passage."""


class OrderForm(Value):
    """An order in its agent's vocabulary. Execution reads nothing else."""

    agent: Agent
    action: str
    target: str | None = None
    target_id: UUID | None = None
    name: str | None = None
    elemente: tuple[str, ...] = ()
    text: str | None = None
    anweisung: str | None = None
    kalender: CalendarForm | None = None


class Note(Value):
    id: UUID
    name: str
    typ: str = "notiz"
    text: str = ""
    elemente: tuple[str, ...] = ()

    @property
    def inhalt(self) -> str:
        return "\n".join(filter(None, (self.text, *self.elemente)))


class Anweisung(Value):
    """A directive, or a description of the character."""

    id: UUID
    text: str


class Outcome(Value):
    agent: Agent
    action: str
    ausgang: Literal["abgeschlossen", "rueckfrage", "abgelehnt", "fehler"]
    grund: str | None = None
    geaendert: bool = False
    text: str = ""
    """The outcome or the question in German, rendered by code. Empty if it goes unmentioned."""
    optionen: tuple[str, ...] = ()
    notizen: tuple[Note, ...] = ()
    elemente: tuple[str, ...] = ()
    anweisungen: tuple[Anweisung, ...] = ()
    kalender: CalendarCheck | None = None


class OrdersIssued(Event, type="sachlage.orders_issued"):
    text: str
    zone: str
    exchanges: tuple[Exchange, ...] = ()
    routes: tuple[Route, ...] = ()
    antwort: Answer | None = None
    """Set if the message answers the `rueckfrage` that the Sachlage last asked."""
    formulare: tuple[OrderForm, ...] = ()
    """Forms that the user has already confirmed."""


class OrdersFinished(Event, type="auftraege.finished"):
    outcomes: tuple[Outcome, ...]
    """In the order spoken. At most one is a `rueckfrage`."""
    entries: tuple[Entry, ...] = ()
    """The calendar entries that changed."""


class Standing(Value):
    direktiven: tuple[Anweisung, ...] = ()
    charakter: tuple[Anweisung, ...] = ()


class ReadStanding(Query[Standing], type="auftraege.standing"):
    """The active directives and descriptions, oldest first."""


class Notes(Value):
    notes: tuple[Note, ...] = ()
    more: bool = False


class FindNotes(Query[Notes], type="auftraege.find_notes"):
    text: str
    limit: int = 4


class ListNotes(Query[Notes], type="auftraege.list_notes"):
    offset: int = 0
    limit: int = 100
