"""What a classifier is given, and what it returns."""

from typing import Literal

from novaberg_contracts.auftraege import Item, OrderForm, Route, VerbMapping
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


class Classification(Value):
    """Unvetted. Its action may be `REJECTED`."""

    form: OrderForm
    konfidenz: Literal["hoch", "mittel", "niedrig"] = "hoch"
    zugestimmt: bool = False
    """The message is a yes to what she has just proposed."""
    ohne_verb: bool = False
    """Its shape says what to do, and there is no verb to check: "Einkaufsliste: Senf"."""
    beilaeufig: bool = False
    alternativen: tuple[OrderForm, ...] = ()
    """Where no container is named: what else it may mean, if this finds no target."""


class Classified(Value):
    orders: tuple[Classification, ...]


class RewriteRequest(Value):
    inhalt: str
    auftrag: str


class Rewritten(Value):
    text: str
    """Empty if the reader cannot say."""
