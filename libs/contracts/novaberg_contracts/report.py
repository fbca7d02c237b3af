"""What a pair holds, and the report of a turn. Keys are added, never removed or renamed."""

from pydantic import AwareDatetime

from novaberg_contracts.base import Value
from novaberg_contracts.conversation import Frage
from novaberg_contracts.ei_calc import Weighted
from novaberg_contracts.perception import Perception
from novaberg_contracts.relations import Herkunft, Zustand
from novaberg_contracts.writes import WriteArt, WriteZustand


class FactLine(Value):
    subjekt: str
    beziehung: str
    objekt: str
    zustand: Zustand
    herkunft: Herkunft


class EntryLine(Value):
    typ: str
    titel: str
    start: str
    ende: str | None
    personen: tuple[str, ...]


class NoteLine(Value):
    name: str
    inhalt: str


class WriteLine(Value):
    art: WriteArt
    text: str
    """In German: "Eingetragen: Zahnarzt, Do 25.03.2027, 10:00"."""
    zustand: WriteZustand


class Holdings(Value):
    """A key is None if its service could not be read. That never looks like an empty list."""

    facts: tuple[FactLine, ...] | None = ()
    timeline: tuple[EntryLine, ...] | None = ()
    notizen: tuple[NoteLine, ...] | None = ()
    direktiven: tuple[str, ...] | None = ()

    @property
    def unavailable(self) -> tuple[str, ...]:
        """The services that could not be read."""
        read = [
            ("fakten", self.facts),
            ("timeline", self.timeline),
            ("auftraege", self.notizen),
            ("auftraege", self.direktiven),
        ]
        return tuple(dict.fromkeys(service for service, lines in read if lines is None))


class NovaMood(Value):
    emotion: str
    arousal: float
    konflikt: bool


class Ei(Value):
    verlauf: tuple[Weighted, ...]
    vektor: str
    stil: str
    nova: NovaMood


class Milliseconds(Value):
    first: float
    settled: float


class Report(Holdings):
    user: str
    character: str
    turn: int
    at: AwareDatetime
    text: str | None
    """None if the character spoke first."""
    reply: str
    perception: Perception | None
    ei: Ei | None
    frage: Frage | None
    recalled: tuple[str, ...]
    reminders: tuple[str, ...]
    ms: Milliseconds
    failed: tuple[str, ...]
    writes: tuple[WriteLine, ...] | None = ()
    """What the turn wrote. None if a service that may have written could not be read."""
