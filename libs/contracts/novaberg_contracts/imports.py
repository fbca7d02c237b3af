"""Contacts and earlier conversations from other programs.

Each imported text, a message or a contact's card, has a turn number of its own below zero. So
passages, facts and forgetting refer to it as to any message, although it never ran as a turn.
"""

from typing import Literal
from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.fakten import Entity

Quelle = Literal["Kontakte", "ChatGPT", "Open WebUI"]
FIRST_TURN = -(2**30)
"""A pair's imported texts count up from here."""


def is_imported(turn: int) -> bool:
    return turn < 0


class ImportedText(Value):
    turn: int
    key: str
    """A hash by which it is known when its file is read again."""
    at: AwareDatetime
    text: str
    contact: UUID | None = None
    """The same for all cards of one contact."""
    uid: str = ""
    """A hash of the card's UID, by which it is known under a new name."""


class TextsImported(Event, type="gateway.texts_imported"):
    """A part of an import. The turn that it comes with has the other services read it."""

    import_id: UUID
    quelle: Quelle
    total: int
    """How many texts the whole import has."""
    zone: str
    texts: tuple[ImportedText, ...]


class TextsWithdrawn(Event, type="gateway.texts_withdrawn"):
    """Every service has let go of these texts, so they can be imported anew."""

    turns: tuple[int, ...]


class Relative(Value):
    id: UUID
    name: str
    wort: str
    """What they are to the contact: "Mutter"."""
    beleg: str


class Contact(Value):
    """Whom a card is about."""

    turn: int
    name: str
    entity_id: UUID | None = None
    """None for a firm, and for someone who is filed under a role, such as "Mama".

    On the user's own card, the user's id.
    """
    spitznamen: tuple[str, ...] = ()
    fruehere: tuple[str, ...] = ()
    """The other names under which it was imported before."""
    relatives: tuple[Relative, ...] = ()
    is_update: bool = False
    """The card holds only the lines that an earlier one lacked."""


class ImportPart(Value):
    first: int
    last: int
    kontakte: tuple[Contact, ...] = ()


class TextsOrdered(Event, type="sachlage.texts_ordered", lasts=False):
    """Asks `gedaechtnis` for the passages of these texts, and `fakten` for their people."""

    part: ImportPart


class TextsCut(Event, type="gedaechtnis.texts_cut", lasts=False):
    """With the next, the report of a service that has carried out `TextsOrdered`."""


class ContactsEntered(Event, type="fakten.contacts_entered", lasts=False):
    failed: bool = False


class ImportedTexts(Value):
    quelle: Quelle | None = None
    zone: str = "UTC"
    texts: tuple[ImportedText, ...] = ()


class ReadImported(Query[ImportedTexts], type="gateway.imported"):
    """The texts of one part."""

    first: int
    last: int


class Lookalike(Value):
    contact: Entity
    known: Entity


class Lookalikes(Value):
    pairs: tuple[Lookalike, ...] = ()
    more: bool = False


class ListLookalikes(Query[Lookalikes], type="fakten.lookalikes"):
    """Contacts who may be someone whom the user has spoken of, or the user."""
