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
    personen: tuple[str, ...] = ()
    berichtet: bool = False
    abgesagt: bool = False
    vorziehen: bool = False
    umfang: Literal["einzeln", "serie"] | None = None
    points_back: bool = False
    """Its content is in an earlier message."""
    continues: bool = False
    """It goes on with the item of the previous exchange, and has no verb of its own."""
    beilaeufig: bool = False
    """It is an order only if its target exists: "Yoga fällt aus"."""
    doubtful: bool = False
    """It is only a guess: "streich morgen die Küche" may be a report with "ich" left out."""
    yields: bool = False
    """It gives way if the same words state or ask a fact: "Merk dir, dass …"."""
    alternatives: tuple["Request", ...] = ()
    """Other readings, for when no container is named and this one finds no target."""
