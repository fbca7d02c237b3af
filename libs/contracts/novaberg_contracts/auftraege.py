"""Orders for notes, the calendar, directives and the character."""

from typing import Literal
from uuid import UUID

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.conversation import Answer, Exchange, Language
from novaberg_contracts.timeline import CalendarCheck, CalendarForm, Entry, When

Agent = Literal["notizen", "timeline", "direktiven", "charakter"]
Konfidenz = Literal["hoch", "mittel", "niedrig", "konflikt"]
MOST_ORDERS = 20
"""In one message."""


class OrderForm(Value):
    """An order in its agent's vocabulary. Execution reads nothing else."""

    agent: Agent
    action: str
    target: str | None = None
    target_id: UUID | None = None
    name: str | None = None
    elemente: tuple[str, ...] = ()
    """For `clear_content`, those that stay."""
    text: str | None = None
    anweisung: str | None = None
    kalender: CalendarForm | None = None
    target_typ: Literal["titel", "inhalt", "thema"] = "titel"
    alle: bool = False
    """Every directive is meant."""
    typ: str | None = None
    themen: tuple[str, ...] = ()
    statt: str | None = None
    """The passage of a note that `text` replaces. Without it, `text` replaces all."""
    kontext: str | None = None
    """What a directive such as "lass das" pointed at."""
    widerspricht: UUID | None = None
    """The active directive or description that the classifier finds contradicted."""
    ersetzt: tuple[UUID, ...] = ()
    """What the user has agreed to retire for it."""
    version: int | None = None
    """The version of the note that a whole new content was made from."""
    verwirft: bool = False
    """The user has seen what a whole new text removes from the note, and has agreed."""
    unzulaessig: bool = False
    """The classifier finds it against ethics, the user's wellbeing or the law."""
    daneben: bool = False
    """The user wants it beside a similar or contradicting item."""
    normalisiert: str = ""
    ausdruck: str | None = None
    """The user's words that signal the action, in base form."""
    rueckfall: bool = False
    """The classifier gave no usable `normalisiert`, so the raw message stands in its place."""


class Classification(Value):
    """An order as it was read, before any check."""

    form: OrderForm
    konfidenz: Literal["hoch", "mittel", "niedrig"] = "hoch"
    zugestimmt: bool = False
    """The message is a yes to what she has just proposed."""
    ohne_verb: bool = False
    """Its shape says what to do, and there is no verb to check: "Einkaufsliste: Senf"."""
    beilaeufig: bool = False
    zeit_wortlaut: str | None = None
    """The user's words for the form's time, where that is their normal form."""
    alternativen: tuple[OrderForm, ...] = ()
    """Where no container is named: what else it may mean, if this finds no target."""


class Route(Value):
    """One request in a message, and the agent that takes it."""

    agent: Agent
    text: str
    """The verbatim passage."""
    orders: tuple[Classification, ...] = ()
    """What the passage orders."""


class Note(Value):
    id: UUID
    version: int = 1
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
    """The outcome or the question, worded by code. Empty if it goes unmentioned."""
    optionen: tuple[str, ...] = ()
    notizen: tuple[Note, ...] = ()
    elemente: tuple[str, ...] = ()
    anweisungen: tuple[Anweisung, ...] = ()
    kalender: CalendarCheck | None = None
    target_id: UUID | None = None
    """The note or entry that a question is about."""


class OrdersIssued(Event, type="sachlage.orders_issued", lasts=False):
    text: str
    zone: str
    sprache: Language = "de"
    exchanges: tuple[Exchange, ...] = ()
    routes: tuple[Route, ...] = ()
    antwort: Answer | None = None
    """Set if the message answers the `rueckfrage` that the Sachlage last asked."""
    formulare: tuple[OrderForm, ...] = ()
    """Forms that the user has already confirmed."""


class OrdersFinished(Event, type="auftraege.finished", lasts=False):
    outcomes: tuple[Outcome, ...]
    """In the order spoken. At most one is a `rueckfrage`."""
    entries: tuple[Entry, ...] = ()
    """The calendar entries that changed."""


class Item(Value):
    """One version of a note, a directive or a description. An item keeps its id for life."""

    id: UUID
    agent: Agent
    version: int = 1
    zustand: Literal["aktiv", "archiviert", "vergessen"] = "aktiv"
    name: str = ""
    typ: str = "notiz"
    text: str = ""
    elemente: tuple[str, ...] = ()
    themen: tuple[str, ...] = ()
    kontext: str | None = None

    @property
    def note(self) -> Note:
        return Note(
            id=self.id,
            version=self.version,
            name=self.name,
            typ=self.typ,
            text=self.text,
            elemente=self.elemente,
        )

    @property
    def anweisung(self) -> Anweisung:
        return Anweisung(id=self.id, text=self.text)


class ItemWritten(Event, type="auftraege.item_written"):
    """An item's first or next version. It retires the one before."""

    item: Item


class Order(Value):
    """A form on its way to an outcome."""

    form: OrderForm
    konfidenz: Konfidenz = "hoch"
    bestaetigt: bool = False
    lernen: bool = False
    """Its `ausdruck` occurs in the message and is no keyword."""
    gelesen: str | None = None
    """The action as first read, which a finding may turn into another."""
    umgedeutet: bool = False
    """The user has named another action than the one first read."""
    beilaeufig: bool = False
    """It may be mere talk, and goes unmentioned unless it finds its target."""


class Option(Value):
    label: str
    form: OrderForm | None
    """What choosing it orders. None stops the order."""


class Rueckfrage(Value):
    """A question, with the form that each answer leads to."""

    order: Order
    grund: str
    text: str
    ja: OrderForm | None = None
    optionen: tuple[Option, ...] = ()
    luecke: Literal["zeit", "tag", "titel", "name", "inhalt", "anweisung"] | None = None
    """The detail that it asks for."""
    zeit: When | None = None
    """The time that the question names, of which an answer may change the day or the hour."""
    wiederholt: bool = False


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
