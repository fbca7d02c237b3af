"""The reply."""

from typing import Literal
from uuid import UUID

from novaberg_contracts.base import Event, FailedServices, Value
from novaberg_contracts.conversation import Frage
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.envelope import Engine
from novaberg_contracts.gedaechtnis import FollowUp
from novaberg_contracts.timeline import Reminder

Task = Literal["talk", "advise", "explain", "write"]
"""What a language model is to do in a reply."""

Ground = Literal[
    "gefahr", "unbestaetigt", "ruecknahme", "vergessen", "gemerkt", "nicht_gemerkt", "erledigt",
    "nachgesehen", "nicht_erledigt", "verneint", "fakt", "kalender", "notiz", "zitat", "unbekannt",
    "ausfall", "modell", "ohne_modell", "erzaehlt", "plauderei",
]  # fmt: skip


class Conveyed(Value):
    emotion: str = "neutral"
    arousal: float = 0.2


class Reply(Value):
    text: str
    """Empty if she has nothing to say on a turn that is no message."""
    frage: Frage | None = None
    engine: Engine | None = None
    zitiert: tuple[UUID, ...] = ()
    """The facts that it may have cited."""
    erinnert: tuple[Reminder, ...] = ()
    follow_up: FollowUp | None = None
    gruende: tuple[Ground, ...] = ()
    """Why she answered so, the weightiest first."""
    quellen: tuple[int, ...] = ()
    """The turns whose words or facts answered the user's question."""
    gemeint: Conveyed | None = None
    """The feeling that she means to convey. Old replies have none; their words are labelled."""


class ReplyComposed(Event, type="responder.composed", lasts=False):
    """Every turn has one. It counts once the gateway has stored it."""

    reply: Reply
    zurueckgehalten: tuple[str, ...] = ()
    """Sentences that the claim check withheld."""
    user: UserState | None = None
    nova: NovaState = NovaState()
    recalled: tuple[str, ...] = ()
    failed: FailedServices = ()
    """With the three fields above, what the turn's report needs of the briefing."""
    wendungen: tuple[str, ...] = ()
    """Marks of the wordings used, so that the next replies choose others."""
    aufgabe: Task | None = None
    """Set if a model spoke. The next message may go on from it."""
    neubeginn: bool = False
    """Something was forgotten or undone, so a model's next prompt holds no earlier exchange."""


class Sentence(Value):
    """A provisional sentence, sent outside the log."""

    turn: int
    attempt: str
    """Tells two runs of the responder for one turn apart."""
    text: str
    """It ends in line breaks if the next one starts a new line."""
