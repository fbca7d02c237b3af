"""Entities and facts."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.relations import EntityType, Herkunft, Modus, Zustand
from novaberg_contracts.timeline import Entry, EventResult, When
from novaberg_contracts.triples import Candidate, EventArt, Link, Mention, Triple


class Entity(Value):
    id: UUID
    name: str | None
    """None while the entity is known only by its link."""
    selbst: Literal["user", "character"] | None = None
    typ: EntityType = "sonstiges"
    link: Link | None = None
    """How it hangs on the user, or else on someone: it describes the entity in a reply."""
    anzeige: str = ""
    """The name or, without one, a description: "Schwester des Nutzers"."""
    merkmal: str | None = None
    """What tells a person from their namesakes, if there are any: "Kollegin", "in Ulm"."""
    gestorben: str | None = None
    """The value of their `gestorben` fact."""


Nichtig = Literal["irrtum", "entfallen", "widerrufen", "zusammengelegt"]
"""Why a fact does not count, not even as history."""


class Fact(Value):
    """A fact as it is read at one speaking time."""

    id: UUID
    subjekt: Entity
    beziehung: str
    objekt: Entity | None = None
    wert: str | None = None
    rolle: str | None = None
    herkunft: Herkunft
    zustand: Zustand
    ab: When | None = None
    bis: When | None = None
    """With `ab`, the times of the events that start and end it, where there are such."""
    entry_id: UUID | None = None
    grad: int = 1
    text: str = ""
    """The line of the Mappe."""
    turn: int
    gesagt: AwareDatetime
    beleg: str = ""
    quelle: str | None = None
    gilt_ab: AwareDatetime | None = None
    gilt_bis: AwareDatetime | None = None
    """World time. A fact of an unspecified past has neither, and an active one has no end."""
    nichtig: Nichtig | None = None
    staerke: float = 1.0


class Mappe(Value):
    status: Literal["ok", "leer", "unbekannt", "ausfall"]
    entity: Entity | None = None
    facts: tuple[Fact, ...] = ()
    gekuerzt: int = 0
    """How many lines the cap left out."""

    @property
    def text(self) -> str:
        """The heading and the lines. A failed read never reads as an empty one."""
        if self.entity is None:
            return "Nicht abrufbar." if self.status == "ausfall" else "Unbekannt."
        lines = [f"{self.entity.anzeige} ({self.entity.typ})", *(f.text for f in self.facts)]
        if self.gekuerzt:
            lines.append(f"(gekürzt, ausgelassene Zeilen: {self.gekuerzt})")
        return "\n".join(lines)


class ReadMappe(Query[Mappe], type="fakten.mappe"):
    entity_id: UUID
    tiefe: int = 2
    beziehungen: tuple[str, ...] = ()
    """Relations that were asked about. Their lines come first, so that the cap spares them."""


class Facts(Value):
    facts: tuple[Fact, ...] = ()
    more: bool = False


class FindFacts(Query[Facts], type="fakten.find"):
    """Facts that meet every filter given: by id, or backwards from an object or value."""

    ids: tuple[UUID, ...] = ()
    beziehung: str | None = None
    objekt_id: UUID | None = None
    wert: str | None = None
    limit: int = 20


class ReadHousehold(Query[Facts], type="fakten.household"):
    """The user's name, partner, children and pets, and anyone's allergies, diet and death."""

    limit: int = 40


class ReadHistory(Query[Facts], type="fakten.history"):
    entity_id: UUID
    beziehung: str
    audit: bool = False


class ListFacts(Query[Facts], type="fakten.list"):
    """A page of the facts that hold now or will, `typ` facts included."""

    offset: int = 0
    limit: int = 500


class Entities(Value):
    entities: tuple[Entity, ...] = ()
    more: bool = False


class ListEntities(Query[Entities], type="fakten.entities"):
    """A page of the pair's entities, oldest first: the user, the character, then the rest."""

    offset: int = 0
    limit: int = 500
    suche: str = ""
    """Only those whose name or description holds this."""


class ListFactsAbout(Query[Facts], type="fakten.about"):
    """A page of all facts with the entity at either end, but for its type. Past ones come last."""

    entity_id: UUID
    offset: int = 0
    limit: int = 100


class Tie(Value):
    subjekt: UUID
    beziehung: str
    objekt: UUID


class Surroundings(Value):
    entities: tuple[Entity, ...] = ()
    """The centre first, then by their distance from it."""
    ties: tuple[Tie, ...] = ()
    total: int = 0
    """How many entities the pair has."""


class ReadSurroundings(Query[Surroundings], type="fakten.surroundings"):
    """The entities nearest to one, by default the user, and the facts that hold between them."""

    entity_id: UUID | None = None
    limit: int = 60


class Match(Value):
    entity: Entity
    weg: Literal["id", "ich", "beziehung", "name", "alias"]
    links: tuple[Link, ...] = ()
    """Every link from the user to it."""
    wohnort: str | None = None
    zuletzt: AwareDatetime | None = None
    hat_fakten: bool = False
    """It is the subject of a fact other than `typ`."""


class Resolved(Value):
    matches: tuple[tuple[Match, ...], ...]
    """For each mention, its matches, oldest entity first."""


class Resolve(Query[Resolved], type="fakten.resolve"):
    mentions: tuple[Mention, ...]


class KnownName(Value):
    name: str
    """The name or alias as it is stored."""
    entity: Entity


class KnownNames(Value):
    names: tuple[KnownName, ...] = ()


class FindNames(Query[KnownNames], type="fakten.names"):
    """The pair's names and aliases that occur in this text, as whole words."""

    text: str


class Merge(Value):
    survivor: UUID
    retired: UUID


class FactsOrdered(Event, type="sachlage.facts_ordered", lasts=False):
    anlass: Literal["passiv", "ausdruecklich", "zustimmung"]
    kandidaten: tuple[Candidate, ...] = ()
    ereignisse: tuple[EventResult, ...] = ()
    ausgefallen: bool = False
    """The Sachlage failed, so the candidates are unknown."""
    tripel: tuple[Triple, ...] = ()
    """Edits made outside the chat. They are their own evidence."""
    zusammenlegen: tuple[UUID, UUID] | None = None
    name: str | None = None
    """Which of the two names stays."""
    entries: tuple[Entry, ...] = ()
    """Entries that the user's orders changed in this turn. Facts follow their time."""
    zitiert: tuple[UUID, ...] = ()
    """Facts that this turn's reply cited, so that forgetting one takes that reply along."""


class TripleResult(Value):
    kandidat: int | None
    tripel: Triple
    ausgang: Literal["angelegt", "abgeloest", "identisch", "mehrdeutig", "verworfen", "fehler"]
    grund: str | None = None
    modus: Modus = "aussage"
    fact: Fact | None = None
    """The fact written or confirmed."""
    geschlossen: tuple[Fact, ...] = ()
    mehrdeutig: Mention | None = None
    matches: tuple[Match, ...] = ()


class Binding(Value):
    mention: Mention
    entity: Entity


OrderAusgang = Literal[
    "leer",
    "ausgefallen",
    "verworfen",
    "nur_andere_sprecher",
    "modell_ausfall",
    "antwort_defekt",
    "kein_tripel",
    "klassifiziert",
    "fehler",
]


class FactOrderResult(Event):
    ausgang: OrderAusgang
    ergebnisse: tuple[TripleResult, ...] = ()
    bindungen: tuple[Binding, ...] = ()
    """The entity that each mention of a written triple turned out to be."""
    merge: Merge | None = None


class FactsWrittenOnRequest(FactOrderResult, type="fakten.written", lasts=False):
    """The result of an order that the reply waits for."""


class FactsLearntInPassing(FactOrderResult, type="fakten.learnt", lasts=False):
    """The result of the passive order."""


class WritesFailed(Event, type="fakten.writes_failed", lasts=False):
    """What an order could not write. It is tried again, and then becomes a dead letter."""

    rest: FactsOrdered


class EntityRecord(Value):
    """An entity as it is stored. Its type and any name given later are facts about it."""

    id: UUID
    nummer: int
    """Its place in the order of creation within the pair."""
    selbst: Literal["user", "character"] | None = None
    name: str | None = None
    aliase: tuple[str, ...] = ()
    """Further names that no fact holds, such as those of entities merged into it."""
    turn: int = 0
    survivor: UUID | None = None


class Timing(Value):
    """The timeline entry that starts or ends a fact, at its last known time."""

    entry_id: UUID
    zeit: When
    art: EventArt | None = None
    vollzogen: bool = False
    """It is known to have happened, even if its month is still running."""


class FactRecord(Value):
    """A fact as it is stored. It holds from `gilt_ab` up to, but not at, `gilt_bis`."""

    id: UUID
    nummer: int
    subjekt: UUID
    beziehung: str
    objekt: UUID | None = None
    wert: str | None = None
    rolle: str | None = None
    wort: str | None = None
    """The word that the user has for a link: "Kollegin", "Kumpel"."""
    herkunft: Herkunft
    quelle: str | None = None
    beleg: str = ""
    turns: tuple[int, ...]
    """The turns that stated it. The first one holds the evidence."""
    gesagt: AwareDatetime
    """When it was last stated."""
    gilt_ab: AwareDatetime
    gilt_bis: AwareDatetime | None = None
    ab: Timing | None = None
    bis: Timing | None = None
    frueher: bool = False
    """It held at some unspecified time before `gilt_ab`."""
    nachfolger: UUID | None = None
    nichtig: Nichtig | None = None
    geschrieben: AwareDatetime
    geschlossen: AwareDatetime | None = None
    geschlossen_turn: int | None = None


class GraphChanged(Event):
    """The records that one decision wrote, each as it stands afterwards."""

    epoche: UUID
    """Drawn at the pair's first change, so that a pair that was erased starts a new count."""
    stand: int
    """Counts the pair's changes."""
    entities: tuple[EntityRecord, ...] = ()
    facts: tuple[FactRecord, ...] = ()
    undoable: bool = False
    """Otherwise it is final: no earlier turn that wrote these records can be undone any more."""


class TripleApplied(GraphChanged, type="fakten.triple_applied"):
    """A fact was recorded, confirmed or closed, with the entities, links and types it needed."""


class PersonIntroduced(GraphChanged, type="fakten.person_introduced"):
    """A statement yielded no fact of its own, but told who somebody is."""


class ContactsAdded(GraphChanged, type="fakten.contacts_added"):
    """People came from the user's contacts. Only undoing their import takes this back."""


class EntriesFollowed(GraphChanged, type="fakten.entries_followed"):
    """Facts took the new time of their entries, or fell with an event that was called off."""


class EntitiesMerged(GraphChanged, type="fakten.entities_merged"):
    """Two entities became one."""


class RecordsRestored(GraphChanged, type="fakten.records_restored"):
    """What an earlier turn wrote was taken back."""


class TurnsForgotten(GraphChanged, type="fakten.turns_forgotten"):
    """What the user had forgotten was taken out."""


class EvidenceWithheld(GraphChanged, type="fakten.evidence_withheld"):
    """In format 1, facts lost their evidence, as its turn also held something forgotten."""


class FactsCited(Event, type="fakten.cited"):
    """The reply of this turn used these facts."""

    ids: tuple[UUID, ...]
