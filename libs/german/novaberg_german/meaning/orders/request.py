"""What the readers return."""

from dataclasses import dataclass
from typing import Literal

from novaberg_contracts.auftraege import Agent
from novaberg_contracts.timeline import EntryType


@dataclass(frozen=True, slots=True)
class Request:
    """One order. All content is verbatim, and a missing target means the item handled last."""

    agent: Agent
    action: str
    start: int = 0
    end: int = 0
    ausdruck: str | None = None
    target: str | None = None
    name: str | None = None
    """The name of a new note, the title of a new entry, or a new name for either."""
    elemente: tuple[str, ...] = ()
    text: str | None = None
    """Dictated text, an entry's details, a rule, or a trait."""
    statt: str | None = None
    """The passage that `text` replaces, or the trait to drop."""
    alle: bool = False
    event_type: EntryType | None = None
    zeitausdruck: str | None = None
    target_zeit: str | None = None
    vorlauf: str | None = None
    bezug: str | None = None
    bezug_zeit: str | None = None
    personen: tuple[str, ...] = ()
    berichtet: bool = False
    abgesagt: bool = False
    vorziehen: bool = False
    umfang: Literal["einzeln", "serie"] | None = None
    points_back: bool = False
    """Its content comes from an earlier message."""
    offered: bool = False
    """It is a plan that was only mentioned, which she offers to enter."""
    continues: bool = False
    """It goes on with the item of the previous exchange, and has no verb of its own."""
    beilaeufig: bool = False
    """It is an order only if its target exists: "Yoga fällt aus"."""
    doubtful: bool = False
    """The tagger is not sure of it, so she asks first."""
    yields: bool = False
    """It gives way if the same words state or ask a fact: "Nenn mich Kim"."""
    alternatives: tuple["Request", ...] = ()
    """Other readings, for when no container is named and this one finds no target."""

    @property
    def stands_alone(self) -> bool:
        """It says what it is about, without the exchange before it."""
        has_object = self.target or self.name or self.text or self.elemente or self.action == "read"
        return bool(has_object) and not (self.continues or self.points_back)
