"""Forgetting. `sachlage` finds out what a request covers, and every other service applies it."""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.triples import Triple

Stretch = tuple[int, int]
"""A start and an end in a message."""


class Part(Value):
    """A message or, with `spans`, only those stretches of it."""

    turn: int
    spans: tuple[Stretch, ...] = ()


class Removal(Value):
    """What goes of an entry or a note. The versions before it go in any case."""

    id: UUID
    version: int
    umfang: Literal["ganz", "aenderung", "zeilen"]
    """`aenderung` restores the last version that none of the forgotten turns wrote."""
    zeilen: tuple[int, ...] = ()
    """Places in the `lines` of that version."""


class Forgotten(Event, type="sachlage.forgotten"):
    """All that one request covers, itself included. It holds ids and places, never words."""

    messages: tuple[Part, ...] = ()
    """Each takes its reply along."""
    replies: tuple[int, ...] = ()
    """Other turns whose reply repeats it."""
    recalls: tuple[int, ...] = ()
    """Other turns in which it came to her mind."""
    facts: tuple[UUID, ...] = ()
    """Facts that the request names, or entities whose name it names.

    What they replaced does not become true again.
    """
    drawn: tuple[UUID, ...] = ()
    """Facts that rest on nothing but these messages, and are taken back as if never stated."""
    nameless: tuple[UUID, ...] = ()
    """Entities whose name no other message gives."""
    entries: tuple[Removal, ...] = ()
    items: tuple[Removal, ...] = ()

    @property
    def turns(self) -> tuple[int, ...]:
        return tuple(part.turn for part in self.messages)

    @property
    def whole_turns(self) -> tuple[int, ...]:
        return tuple(part.turn for part in self.messages if not part.spans)

    def reaches_back(self, turn: int) -> bool:
        """Whether more goes than the request in that turn."""
        things = self.facts or self.entries or self.items
        return bool(things) or any(other != turn for other in self.turns)


class FactsForgotten(Event, type="fakten.forgotten"):
    """With the next two, the report of a service that has applied `Forgotten`."""

    failed: bool = False


class EntriesForgotten(Event, type="timeline.forgotten"):
    versions: dict[UUID, int] = {}
    """For each entry, the only version that is left."""
    failed: bool = False


class ItemsForgotten(Event, type="auftraege.forgotten"):
    versions: dict[UUID, int] = {}


class Replacement(Value):
    turn: int
    text: str
    """Blanked where something went, so that all else keeps its place."""


class TranscriptCleaned(Event, type="gateway.transcript_cleaned"):
    emptied: tuple[int, ...] = ()
    replaced: tuple[Replacement, ...] = ()
    replies: tuple[int, ...] = ()
    recalls: tuple[int, ...] = ()


class InputsEmptied(Event, type="gateway.inputs_emptied"):
    """Requests to forget, edits and research results keep their words only until erasure."""

    turns: tuple[int, ...]


class Clue(Value):
    """Words that a text must all hold to carry something."""

    words: tuple[str, ...]
    is_name: bool = False
    """They count only as they stand, and not within a longer word."""


class Kept(Value):
    """An entry, a note, a directive or a description."""

    id: UUID
    version: int
    art: Literal["termin", "ereignis", "notiz", "regel"]
    """An `ereignis` was entered unasked, from what the user told."""
    lines: tuple[str, ...]
    """The first is its title."""
    origins: tuple[int, ...]
    """The turn that wrote each line."""
    turns: tuple[int, ...]
    """Those of its versions, oldest first."""
    earlier: tuple[str, ...] = ()
    """Lines that only its earlier versions have."""
    people: tuple[UUID, ...] = ()
    is_active: bool = True
    is_list: bool = False
    """Then one line says nothing of the others."""


class KeptThings(Value):
    things: tuple[Kept, ...] = ()


class Sieve(Value):
    """It catches what meets any one of these, in any version or state."""

    clues: tuple[Clue, ...] = ()
    turns: tuple[int, ...] = ()
    ids: tuple[UUID, ...] = ()
    """Its own, or that of someone whom it is about."""


class SiftEntries(Query[KeptThings], type="timeline.sift"):
    sieve: Sieve


class SiftItems(Query[KeptThings], type="auftraege.sift"):
    sieve: Sieve


class KeptFact(Value):
    id: UUID
    subjekt: str
    """Empty for the user."""
    wert: str
    ends: tuple[UUID, ...]
    turns: tuple[int, ...]
    beleg: str = ""
    is_name: bool = False
    is_named: bool = False
    """One of the query's triples means it."""
    cited: tuple[int, ...] = ()


class KeptEntity(Value):
    id: UUID
    turn: int
    is_person: bool
    """Or a pet."""
    is_self: bool = False
    label: str = ""
    """All that it goes by: "meine Schwester Mira"."""
    name: str | None = None
    names: tuple[str, ...] = ()
    """Those that nobody else goes by."""
    role: str | None = None
    """The word for a relative, if the user has no other of that kind."""


class KeptFacts(Value):
    facts: tuple[KeptFact, ...] = ()
    entities: tuple[KeptEntity, ...] = ()
    """Those at the ends of these facts."""


class SiftFacts(Query[KeptFacts], type="fakten.sift"):
    sieve: Sieve
    tripel: tuple[Triple, ...] = ()


class Places(Value):
    parts: tuple[Part, ...] = ()


class LocatePassages(Query[Places], type="gedaechtnis.locate"):
    ids: tuple[UUID, ...]


class Sighting(Value):
    part: Part
    at: AwareDatetime


class Sightings(Value):
    found: tuple[Sighting, ...] = ()
    next: int | None = None
    """The `after` of the next page."""


class SiftMessages(Query[Sightings], type="gateway.sift"):
    """The sentences that hold a clue or, without clues, all messages of the period."""

    clues: tuple[Clue, ...] = ()
    period: tuple[AwareDatetime, AwareDatetime] | None = None
    after: int = 0


class Echoes(Value):
    replies: tuple[int, ...] = ()
    recalls: tuple[int, ...] = ()
    still_said: tuple[str, ...] = ()
    """Those of the names that the user's other words hold."""
    next: int | None = None


class FindEchoes(Query[Echoes], type="gateway.echoes"):
    """Where she has repeated or recalled these parts, or what the clues describe."""

    parts: tuple[Part, ...]
    clues: tuple[Clue, ...] = ()
    names: tuple[str, ...] = ()
    after: int = 0


class Meant(Value):
    """One thing that a request may mean, before its copies are sought. Internal to `sachlage`."""

    parts: tuple[Part, ...] = ()
    facts: tuple[UUID, ...] = ()
    people: tuple[UUID, ...] = ()
    things: tuple[UUID, ...] = ()
    clues: tuple[Clue, ...] = ()
    """They tell which lines of the things are meant."""
    only_facts: bool = False
    """Other facts from the same words stay."""
    spares_orders: bool = False
    """What the same words had entered or noted stays."""


class Proposal(Value):
    """What she has offered to forget, in the order shown."""

    options: tuple[Meant, ...]
    mentions: tuple[Part, ...] = ()
    """Questions and requests that name it. They go with the last of it."""
    request: Part
