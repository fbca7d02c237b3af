"""What `auftraege` keeps of a pair besides its items, and the private events that log it."""

from uuid import UUID

from pydantic import AwareDatetime

from novaberg_contracts import Event, Value
from novaberg_contracts.auftraege import Agent, Item, Order, Outcome, Rueckfrage
from novaberg_contracts.conversation import Language


class Focus(Value):
    """The item that was handled last, which "das" points at."""

    id: UUID
    turn: int


class Step(Value):
    """An order of the running turn. With neither outcome nor question, it awaits the calendar."""

    order: Order
    outcome: Outcome | None = None
    frage: Rueckfrage | None = None
    vorher: tuple[Item, ...] = ()
    nachher: tuple[Item, ...] = ()


class VerbMapping(Value):
    agent: Agent
    ausdruck: str
    action: str
    anzahl: int


class Desk(Value):
    frage: Rueckfrage | None = None
    gefragt: AwareDatetime | None = None
    wartend: tuple[Order, ...] = ()
    """Orders whose questions come after the pending one."""
    laufend: tuple[Step, ...] = ()
    zone: str = "Europe/Berlin"
    sprache: Language = "de"
    """With the zone, of the turn that those belong to."""
    fokus: dict[Agent, Focus] = {}
    verben: tuple[VerbMapping, ...] = ()


class DeskChanged(Event, type="auftraege.desk_changed", lasts=False):
    desk: Desk


class OrderAudited(Event, type="auftraege.audited", lasts=False):
    step: Step
