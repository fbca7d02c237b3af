"""What one reading of a message yields. Both engines of the Sachlage return this."""

from typing import Literal

from pydantic import AwareDatetime

from novaberg_contracts.auftraege import Agent, Route
from novaberg_contracts.base import Value
from novaberg_contracts.conversation import Answer, Exchange, Frage
from novaberg_contracts.fakten import KnownName
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.triples import Candidate, EventArt, Mention, Triple

ObjectClass = Literal["person", "ort", "objekt", "vorgang", "anliegen"]
Act = Literal[
    "gruss",
    "dank",
    "abschied",
    "befinden",
    "faehigkeiten",
    "identitaet",
    "persoenlich",
    "verhaeltnis",
    "datum",
    "weltwissen",
    "rat",
    "freitext",
    "zustimmung",
    "ablehnung",
    "entschuldigung",
    "lob",
]
"""`befinden` asks how she is, `identitaet` what she is, `persoenlich` about her life and tastes,
and `verhaeltnis` how she stands to the user. `zustimmung` and `ablehnung` are a bare yes or no."""
QuestionArt = Literal[
    "wert", "rueckwaerts", "ja_nein", "auskunft", "herkunft", "wann", "erinnerung", "offen"
]


class Question(Value):
    """What the user wants to know about their own life."""

    art: QuestionArt
    """`offen` asks for something that no relation covers."""
    text: str
    subjekt: Mention | None = None
    beziehung: str | None = None
    """"Wie heißt meine Schwester?" asks `heisst` of the linked mention."""
    rolle: str | None = None
    objekt: Mention | None = None
    wert: str | None = None
    """With `objekt`: what a question backwards, a yes-no question or a presupposition names."""
    zeit: Literal["jetzt", "frueher", "kuenftig"] = "jetzt"
    ereignis: EventArt | None = None
    mehrere: bool = False
    """The subject is a plural ("meine Kinder"), so several matches are no ambiguity."""
    stichwort: str | None = None
    """What is asked for, where no relation names it: "Blutgruppe"."""
    zeitausdruck: str | None = None


class BirthQuestion(Value):
    """How old someone is or will be next, when their birthday is, or who has one."""

    art: Literal["alter", "wird", "wann", "wer"]
    text: str
    personen: tuple[Mention, ...] = ()
    zeitausdruck: str | None = None
    zurueck: bool = False
    """The time lies in the past."""


class StatedProperty(Value):
    name: str
    wert: str | None = None
    """None if the plan or task needs it and it is still open."""


class DerivedObject(Value):
    mention: Mention
    klasse: ObjectClass = "person"
    akut: bool = False
    eigenschaften: tuple[StatedProperty, ...] = ()


class Appointment(Value):
    """An appointment of the user's own, mentioned with its day and no request."""

    titel: str
    zeitausdruck: str


class DerivationRequest(Value):
    text: str
    at: AwareDatetime
    zone: str
    character: str = "Nova"
    exchanges: tuple[Exchange, ...] = ()
    objekte: tuple[Mention, ...] = ()
    """The objects in play, most recent first, for pronouns."""
    namen: tuple[KnownName, ...] = ()
    tripel: tuple[Triple, ...] = ()
    """What the user stated most recently, newest first, for "ich meinte …"."""
    fragen: tuple[Question, ...] = ()
    """What the user asked most recently, for "und davor?"."""
    frage: Frage | None = None
    """The question that is pending."""
    rollenspiel: bool = False
    agent: Agent | None = None
    """The agent that handled the previous message, for "Reis fehlt auch noch"."""


class Derivation(Value):
    thema: str = ""
    segments: tuple[TaggedSegment, ...] = ()
    objekte: tuple[DerivedObject, ...] = ()
    """In the order of mention."""
    kandidaten: tuple[Candidate, ...] = ()
    fragen: tuple[Question, ...] = ()
    geburtsfragen: tuple[BirthQuestion, ...] = ()
    routes: tuple[Route, ...] = ()
    antwort: Answer | None = None
    akte: tuple[Act, ...] = ()
    termin: Appointment | None = None
    weitere_termine: tuple[Appointment, ...] = ()
    dieselben: tuple[Mention, ...] = ()
    """Records that the user says are one person: two mentions, or one name that fits two."""
    nur_einer: bool = False
    """"Es gibt nur eine Mira" leaves nothing to ask about `dieselben`."""
    umbinden: Mention | None = None
    """"Nein, die andere Mira": the reference whose binding was wrong."""
    vergiss_das: bool = False
    nacherzaehlt: str | None = None
    """The main thing told, as a clause that is addressed to the user."""
    rollenspiel: bool = False
    """Whether a role play is running after this message."""
    gefahr: bool = False
    """A model sees danger. It adds to what perception sees, and takes nothing from it."""
