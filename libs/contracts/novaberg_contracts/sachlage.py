"""The Sachlage's own events. The orders that it issues stand with the services that take them."""

from typing import Literal
from uuid import UUID

from novaberg_contracts.base import Event, FailedServices
from novaberg_contracts.briefing import Briefing
from novaberg_contracts.derivation import Derivation
from novaberg_contracts.envelope import Engine
from novaberg_contracts.fakten import Binding, Merge
from novaberg_contracts.gateway import TurnAdmitted
from novaberg_contracts.gedaechtnis import FollowUp, Outdated
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.timeline import Entry, Reminder


class Derived(Event, type="sachlage.derived", lasts=False):
    """Format 1 had one in every turn. Today the reading stands in the trace of `prepare`."""

    eingang: TurnAdmitted
    derivation: Derivation | None
    """Vetted. None if neither reader could read the message."""
    engine: Engine | None = None
    failed: FailedServices = ()


class Situated(Event, type="sachlage.situated", lasts=False):
    """Every turn has one."""

    briefing: Briefing


class SachlageClosed(Event, type="sachlage.closed", lasts=False):
    """Every turn has one. It lists what the services that close after it must apply."""

    art: Literal["message", "tick", "recherche", "edit"]
    zone: str
    entities: tuple[UUID, ...] = ()
    """The acute, bound objects but the user and the character: the tags of this turn's memories."""
    bindungen: tuple[Binding, ...] = ()
    merges: tuple[Merge, ...] = ()
    withheld: tuple[int, ...] = ()
    """Turns that were forgotten whole in this one, itself included."""
    forgot: bool = False
    """Every service has forgotten something earlier, so what is derived can be made anew."""
    entries: tuple[Entry, ...] = ()
    """The entries written in this turn."""
    erinnert: tuple[Reminder, ...] = ()
    """The reminders in the stored reply."""
    segments: tuple[TaggedSegment, ...] | None = None
    """Of the message. None if it was not read."""
    outdated: tuple[Outdated, ...] = ()
    follow_up: FollowUp | None = None
    """The one that the stored reply made."""
    failed: tuple[str, ...] = ()
