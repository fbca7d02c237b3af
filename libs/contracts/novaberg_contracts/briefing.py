"""All that a reply may rest on."""

from datetime import date
from typing import Literal

from pydantic import AwareDatetime

from novaberg_contracts.auftraege import Note, Outcome, Standing
from novaberg_contracts.base import FailedServices, Value
from novaberg_contracts.conversation import Character, Exchange, QuestionKind
from novaberg_contracts.derivation import Act, Appointment, BirthQuestion, ObjectClass, Question
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.fakten import Entity, Fact, Mappe, Match, TripleResult
from novaberg_contracts.gedaechtnis import Memory, Mood, Recalled
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.timeline import Entry, EventResult, Termine
from novaberg_contracts.triples import BirthDate, Candidate, Mention


class Property(Value):
    name: str
    zustand: Literal["offen", "genannt", "gedeckt"]
    wert: str | None = None
    quelle: str | None = None
    """Kind and id, such as `fakten#<id>` or `turn#7`."""
    sprecher: str = "mensch"
    turn: int = 0


class AcuteObject(Value):
    name: str
    klasse: ObjectClass
    entity: Entity | None = None
    weg: str | None = None
    """How it was bound."""
    eigenschaften: tuple[Property, ...] = ()


class OfferLine(Value):
    id: str
    text: str


class Age(Value):
    """Someone's age on a day, which may be their next birthday."""

    wer: Entity | Mention
    geboren: BirthDate | None = None
    am: date | None = None
    jahre: int | None = None
    bis: int | None = None
    """With `jahre`, the least and the most that it can be."""
    monate: int | None = None
    """In the first year."""
    quelle: Memory | None = None
    """The passage that told an age, where the year of birth is unknown."""


class Finding(Value):
    """What stored knowledge says to one of the user's questions."""

    frage: Question
    status: Literal["gedeckt", "unbekannt", "wer_unbekannt", "mehrdeutig", "ausfall"]
    """`wer_unbekannt`: not even the subject is known."""
    entities: tuple[Entity, ...] = ()
    """Who the question is about; several for "meine Kinder"."""
    facts: tuple[Fact, ...] = ()
    """The facts that answer it, with any pending change beside the present value."""
    stimmt: bool | None = None
    """For a yes-no question."""
    entries: tuple[Entry, ...] = ()
    eigenschaften: tuple[Property, ...] = ()
    memories: tuple[Memory, ...] = ()
    notizen: tuple[Note, ...] = ()
    zeitraum: Literal["plaene", "stimmung"] | None = None
    """Set if it sums up a period: its plans, or its `mood`."""
    mood: Mood | None = None
    geburtsfrage: BirthQuestion | None = None
    alter: tuple[Age, ...] = ()
    """What was worked out for it."""


class Clarification(Value):
    """The one question that the reply asks."""

    art: QuestionKind
    text: str = ""
    """For a `rueckfrage`, the question as its agent worded it."""
    optionen: tuple[str, ...] = ()
    """Frozen, in the order shown."""
    mention: Mention | None = None
    matches: tuple[Match, ...] = ()
    facts: tuple[Fact, ...] = ()
    """The stored value of an `abweichung`, or the values that disagree in `zusammenlegen`."""
    wert: str | None = None
    """The value that the user took for granted, or the property that is missing."""
    kandidat: Candidate | None = None
    termin: Appointment | None = None
    weitere_termine: tuple[Appointment, ...] = ()
    wiederholt: bool = False

    @property
    def termine(self) -> tuple[Appointment, ...]:
        """The dates that a `merkangebot` offers to enter."""
        return (self.termin, *self.weitere_termine) if self.termin else ()


class Results(Value):
    """What was done in this turn before the reply. Only this supports a claim of saving."""

    auftraege: tuple[Outcome, ...] = ()
    tripel: tuple[TripleResult, ...] = ()
    ereignisse: tuple[EventResult, ...] = ()
    zusammengelegt: Entity | None = None
    vergessen: bool = False
    """Something was forgotten at the user's request."""
    zurueckgenommen: Literal["ganz", "teilweise", "ueberholt", "nichts"] | None = None
    """What came of a request to undo."""
    bilanz: str = ""
    """In words: what went and what stayed, or why nothing did."""
    nachfrage: str = ""
    """In words: what would go, and whether it is to."""
    erbeten: Literal["merken", "korrigieren", "vergessen", "zusammenlegen"] | None = None
    """What the user asked of the fact memory, whatever came of it."""
    gemerkt: str | None = None
    """The words that the user asked her to keep, where they are no fact."""
    unbestaetigt: bool = False
    """An order did not report back in time."""
    abgelehnt: QuestionKind | None = None
    """The user said no to a question of this kind."""


class Briefing(Value):
    text: str | None
    """None on a turn that is no message. She then speaks only if a reminder is due."""
    zone: str
    character: Character
    exchanges: tuple[Exchange, ...] = ()
    zuletzt: AwareDatetime | None = None
    """When the user last wrote."""
    user: UserState | None = None
    nova: NovaState = NovaState()
    standing: Standing = Standing()
    mappen: tuple[Mappe, ...] = ()
    recalled: Recalled = Recalled()
    termine: Termine | None = None
    """None if the calendar could not be read."""
    thema: str = ""
    akte: tuple[Act, ...] = ()
    segments: tuple[TaggedSegment, ...] = ()
    objekte: tuple[AcuteObject, ...] = ()
    angebot: tuple[OfferLine, ...] = ()
    befunde: tuple[Finding, ...] = ()
    aussagen: tuple[Candidate, ...] = ()
    """What the user just stated. It is not stored yet."""
    nacherzaehlt: str | None = None
    """The main thing told, as a clause that is addressed to the user."""
    rollenspiel: bool = False
    gratulieren: bool = False
    """It is the user's birthday, and she has not said so yet."""
    ergebnis: Results = Results()
    frage: Clarification | None = None
    failed: FailedServices = ()
    """The services that failed or were late."""
