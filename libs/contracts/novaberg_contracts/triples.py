"""What a reader proposes: who is meant, and what is said of them. None of it is vetted yet."""

from typing import Literal
from uuid import UUID

from novaberg_contracts.base import Value
from novaberg_contracts.relations import EntityType, Herkunft, Modus

Genus = Literal["m", "f", "n"]
Zeitlage = Literal["angekuendigt", "berichtet"]
EventArt = Literal[
    "umzug",
    "hochzeit",
    "geburt",
    "operation",
    "trennung",
    "todesfall",
    "stellenwechsel",
    "abschluss",
    "sonstiges",
]


class Link(Value):
    """A relation form: "meine Schwester" is `hat_schwester` from the anchor "ich"."""

    anker: "Mention"
    beziehung: str
    rolle: str | None = None
    wort: str = ""
    """The word as used, in its base form: "Schwester", "Kumpel"."""


class Mention(Value):
    """A reference to an entity. A pronoun arrives here as the mention that it stands for."""

    selbst: Literal["user", "character"] | None = None
    name: str | None = None
    link: Link | None = None
    andere: bool = False
    """Marked as someone else: "eine andere Mira"."""
    entity_id: UUID | None = None
    """Set by the Sachlage where the mention is bound."""
    typ: EntityType | None = None
    genus: Genus | None = None
    """Grammatical gender, for pronouns. It is never stored as a fact."""
    mehrere: bool = False
    """A plural whose members have no names yet: "meine Brüder"."""


class Triple(Value):
    """A proposed fact. A mention's link needs no triple of its own, but may have one."""

    subjekt: Mention
    typ: str | None = None
    """The subject's type. For `ist_ein`, the type that the class implies."""
    beziehung: str
    objekt: Mention | None = None
    wert: str | None = None
    wortlaut: str | None = None
    """The user's words for `objekt` or `wert`, where that is their normal form."""
    rolle: str | None = None
    modus: Modus = "aussage"
    statt: str | None = None
    """In a correction, the wrong name or value that `objekt` or `wert` replaces."""
    verneint: bool = False
    """In a correction, `objekt` or `wert` is itself what is wrong, and nothing replaces it."""
    dauerhaft: bool = True


class EventReading(Value):
    """A life event as read from a statement. Its time is quoted, never computed."""

    person: Mention
    art: EventArt
    titel: str
    zeitausdruck: str | None = None
    zeitlage: Zeitlage | None = None
    abgesagt: bool = False


class BirthDate(Value):
    tag: int
    monat: int
    jahr: int | None = None


class Candidate(Value):
    """A statement that may be durable or an event."""

    aussage: str
    """The statement with its references resolved."""
    belege: tuple[str, ...]
    """The verbatim passages that it rests on."""
    subjekt: Mention
    andere: tuple[Mention, ...] = ()
    sprecher: Herkunft | Literal["dritter"] | None = None
    zeitausdruck: str | None = None
    kuenftig: bool = False
    naehe: Literal["selbst", "nah", "bekannt", "fremd", "sache"] = "bekannt"
    gewicht: Literal["einschneidend", "grundlegend", "beilaeufig"] = "beilaeufig"
    bitte: Literal["merken", "korrigieren", "vergessen"] | None = None
    turn: int | None = None
    """The turn that holds the evidence, if it is an earlier one."""
    quelle: str | None = None
    """The source of a research result."""
    tripel: tuple[Triple, ...] = ()
    ereignis: EventReading | None = None
    """With `tripel`, the embedded engine's reading, so that a message is parsed only once."""
    geburtstag: BirthDate | None = None
    """The subject's."""
