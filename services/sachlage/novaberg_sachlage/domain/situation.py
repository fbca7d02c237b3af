"""The Sachlage as it is kept, and the private events that log it."""

from datetime import date
from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.auftraege import Agent, OrdersIssued
from novaberg_contracts.base import Event, FailedServices, Value
from novaberg_contracts.briefing import Clarification, Property, Results
from novaberg_contracts.conversation import Frage
from novaberg_contracts.derivation import Derivation, ObjectClass, Question
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.fakten import Entity, FactsOrdered, Merge
from novaberg_contracts.forgetting import Forgotten, Proposal
from novaberg_contracts.gateway import TurnAdmitted
from novaberg_contracts.gedaechtnis import FollowUp, Outdated
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.timeline import Entry, Reminder
from novaberg_contracts.triples import Candidate, Mention, Triple
from novaberg_contracts.writes import UndoOrdered


class Case(Value):
    """Something to clarify, with what waits for the answer."""

    frage: Clarification
    kandidaten: tuple[Candidate, ...] = ()
    fragen: tuple[Question, ...] = ()
    noetig: bool = False
    """It is asked however ready she is to ask."""
    faellig: bool = True
    """It has yet to be asked, or to be asked again."""


class Objekt(Value):
    key: str
    mention: Mention
    klasse: ObjectClass = "person"
    akut: bool = False
    entity: Entity | None = None
    weg: str | None = None
    eigenschaften: tuple[Property, ...] = ()
    fall: Case | None = None
    erwaehnt: int = 0
    zuletzt_akut: int = 0
    """Like `erwaehnt`, a count of the user's messages."""


class Pending(Value):
    """The question that she asked last."""

    frage: Frage
    objekt: str | None = None
    """The key of the object that holds the case. A `rueckfrage` has none."""
    nachricht: int
    optional: bool = False


class Said(Value):
    turn: int
    tripel: Triple


class StoredProperty(Value):
    id: UUID
    traeger: str
    """The entity's id, or the key of the name if the object was not bound."""
    name: str
    wert: str
    sprecher: str = "mensch"
    turn: int
    gesagt: AwareDatetime
    fact_id: UUID | None = None


class Agenda(Value):
    """What a turn carries from its derivation to its briefing."""

    eingang: TurnAdmitted
    derivation: Derivation
    user: UserState | None = None
    nova: NovaState = NovaState()
    zuletzt: AwareDatetime | None = None
    """When the user wrote before this turn."""
    auftrag: OrdersIssued | None = None
    fakten: FactsOrdered | None = None
    """Like `auftrag`, an explicit order that has not reported back yet."""
    texte_erledigt: bool = False
    import_erledigt: bool = False
    ereignisse_erledigt: bool = False
    vergessen: Forgotten | None = None
    """Like `auftrag`, and it goes before all else."""
    eigenschaften: tuple[UUID, ...] = ()
    """The stored properties that go with it."""
    ruecknahme: UndoOrdered | None = None
    """Like `auftrag`, and it goes before that."""
    ergebnis: Results = Results()
    failed: FailedServices = ()


class Closing(Value):
    """What a turn gathers for the time after its reply."""

    turn: int = 0
    phase: Literal["vorbereitung", "antwort", "abschluss", "geschlossen"] = "geschlossen"
    """Only format 1 has `abschluss`."""
    art: Literal["message", "tick", "recherche", "edit"] = "message"
    zone: str = "Europe/Berlin"
    kandidaten: tuple[Candidate, ...] = ()
    frage: Pending | None = None
    """The question chosen. It is pending only once a stored reply has asked it."""
    entries: tuple[Entry, ...] = ()
    zitiert: tuple[UUID, ...] = ()
    erinnert: tuple[Reminder, ...] = ()
    segments: tuple[TaggedSegment, ...] | None = None
    outdated: tuple[Outdated, ...] = ()
    follow_up: FollowUp | None = None
    failed: tuple[str, ...] = ()


class Notices(Value):
    """What the other services have yet to be told. A late report waits here for the next turn."""

    merges: tuple[Merge, ...] = ()
    withheld: tuple[int, ...] = ()
    forgot: bool = False


class Sachlage(Value):
    nachrichten: int = 0
    """How many messages the user has sent."""
    zuletzt: AwareDatetime | None = None
    letzte_nachricht: int | None = None
    """The turn of the user's latest message."""
    thema: str = ""
    objekte: tuple[Objekt, ...] = ()
    """Most recent first."""
    offen: Pending | None = None
    optional_gefragt: int | None = None
    angeboten: tuple[str, ...] = ()
    """The offers that she has made already."""
    rollenspiel: bool = False
    agent: Agent | None = None
    gesagt: tuple[Said, ...] = ()
    geschrieben: tuple[Candidate, ...] = ()
    """The latest message's statements that changed a fact."""
    fragen: tuple[Question, ...] = ()
    zitiert: tuple[UUID, ...] = ()
    """The facts that answered those questions."""
    gezeigt: tuple[UUID, ...] = ()
    """The facts, passages, notes and entries with which she answered the latest message."""
    vorschlag: Proposal | None = None
    ruecknahme: UndoOrdered | None = None
    """What she has offered to undo."""
    undos: tuple[int, ...] = ()
    """The latest turns that undid another."""
    vertraulich: bool = False
    """The user has asked her not to keep the next message."""
    ausgefallen: bool = False
    verschieden: tuple[tuple[UUID, UUID], ...] = ()
    """Namesakes that the user has said are two people."""
    gratuliert: date | None = None
    """The user's birthday on which she last congratulated."""
    agenda: Agenda | None = None
    closing: Closing = Closing()
    notices: Notices = Notices()


class SachlageChanged(Event, type="sachlage.changed", lasts=False):
    felder: tuple[str, ...]
    lage: Sachlage
    """Only `felder` count here. Every other field stays as it was."""


class PropertiesChanged(Event, type="sachlage.properties_changed"):
    stored: tuple[StoredProperty, ...] = ()
    """Each replaces the one of its name that its bearer had."""
    dropped: tuple[UUID, ...] = ()
    withheld: tuple[int, ...] = ()
    """In format 1, turns whose properties go."""
    merge: Merge | None = None
