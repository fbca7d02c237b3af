"""What an order is checked against, and the rewording of a note."""

from novaberg_auftraege.domain.state import VerbMapping
from novaberg_contracts.auftraege import Item, Route
from novaberg_contracts.base import Value
from novaberg_contracts.conversation import Exchange

REJECTED = "rejected"


class ClassifyRequest(Value):
    route: Route
    text: str
    exchanges: tuple[Exchange, ...] = ()
    items: tuple[Item, ...] = ()
    """The agent's items, the last changed last. Of notes, the newest and without their content."""
    hints: tuple[VerbMapping, ...] = ()


class RewriteRequest(Value):
    inhalt: str
    auftrag: str


class Rewritten(Value):
    text: str
    """Empty if the reader cannot say."""
