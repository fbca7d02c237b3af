"""The gateway's events: what opens a turn, its stored reply, and its end."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import (
    AwareDatetime,
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from novaberg_contracts.auftraege import OrderForm
from novaberg_contracts.base import Event, Query, Value
from novaberg_contracts.conversation import Character, Exchange
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.imports import ImportPart
from novaberg_contracts.responder import Reply
from novaberg_contracts.timeline import Imported, Reminder
from novaberg_contracts.triples import Triple

MESSAGES_AT_ONCE = 20


class _Tagged(Value):
    art: str

    @model_serializer(mode="wrap")
    def _with_tag(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """Also where defaults are left out. A return type would replace the model's schema."""
        return {"art": self.art, **serialize(self)}


class Message(_Tagged):
    art: Literal["message"] = "message"
    id: str
    text: str
    perception: dict[str, JsonValue] | None = None
    """Labels from a script that replace the perceived ones."""


class Tick(_Tagged):
    """A service asked to be woken at this time."""

    art: Literal["tick"] = "tick"
    notice: str | None = Field(default=None, exclude_if=lambda notice: notice is None)
    """What the gateway has to tell the user. It never holds their words."""


class Recherche(_Tagged):
    art: Literal["recherche"] = "recherche"
    text: str
    quelle: str


class Feeling(Value):
    """What the user says that they felt in the message of that turn."""

    turn: int
    emotion: str


class Edit(_Tagged):
    """A change that the user made outside the chat. It counts as confirmed, and gets no reply."""

    art: Literal["edit"] = "edit"
    tripel: tuple[Triple, ...] = ()
    zusammenlegen: tuple[UUID, UUID] | None = None
    name: str | None = None
    """Which of the two names stays."""
    gefuehl: Feeling | None = None
    formulare: tuple[OrderForm, ...] = ()
    kalender: tuple[Imported, ...] = ()
    einlesen: ImportPart | None = None
    zurueckziehen: tuple[int, ...] = ()
    """Imported texts to take back."""
    vergessen: tuple[int, ...] = ()
    """Turns to forget with all that came from them."""
    vergessene_passagen: tuple[UUID, ...] = ()
    vergessene_fakten: tuple[UUID, ...] = ()
    vergessene_entitaeten: tuple[UUID, ...] = ()
    zuruecknehmen: int | None = None
    """The turn whose writes are to be undone."""
    nur: tuple[UUID, ...] = ()
    """Those of its writes that are meant. Without any, all are."""

    @property
    def forgets(self) -> bool:
        ids = self.vergessene_passagen or self.vergessene_fakten or self.vergessene_entitaeten
        return bool(self.vergessen or ids)


Input = Annotated[Message | Tick | Recherche | Edit, Field(discriminator="art")]


def without_words(input: Input) -> Input:
    match input:
        case Message():
            return Message(id="", text="")
        case Recherche():
            return Recherche(text="", quelle="")
    return type(input)()


class PairOpened(Event, type="gateway.pair_opened"):
    user: str
    character: str


class InputAccepted(Event, type="gateway.input_accepted"):
    """An input got its turn number and waits for the turns before it."""

    input: Input
    zone: str
    scripted: bool = False
    """Its speaking time was given, so the wall clock must not wake the pair."""
    cleaned: bool = False
    """Words of this turn were erased from the log since."""


class TurnAdmitted(Event, type="gateway.turn_admitted"):
    input: Input
    zone: str
    character: Character
    exchanges: tuple[Exchange, ...] = ()
    """The last exchanges, oldest first, without those that the user had withheld."""
    erinnert: tuple[Reminder, ...] = ()
    """Reminders that were sent, though the calendar may not have heard so."""

    @property
    def text(self) -> str | None:
        """What the user said, if this turn is a message."""
        return self.input.text if isinstance(self.input, Message) else None

    def lasting(self) -> "TurnAdmitted":
        """The input stands in `InputAccepted`, and the exchanges in their own turns."""
        return TurnAdmitted(
            input=without_words(self.input), zone=self.zone, character=self.character
        )


class Replied(Event, type="gateway.replied"):
    """The one reply of the turn is stored. All that follows a reply follows this event."""

    text: str | None
    """What the user said; None on a turn that is no message."""
    zone: str
    character: Character
    reply: Reply
    user: UserState | None = None
    nova: NovaState | None = None
    recalled: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    cleaned: bool = False
    """A part of `text` was forgotten in this very turn."""

    def lasting(self) -> "Replied":
        erinnert = tuple(reminder.title_only() for reminder in self.reply.erinnert)
        reply = self.reply.model_copy(update={"erinnert": erinnert, "follow_up": None})
        return self.model_copy(update={"text": None, "reply": reply})


class FeelingCorrected(Event, type="gateway.feeling_corrected"):
    """The user has named the feeling of an earlier message."""

    turn: int
    emotion: str


class TurnsWithheld(Event, type="gateway.turns_withheld"):
    """These turns are no longer given to any service as context."""

    turns: tuple[int, ...]


class TurnSettled(Event, type="gateway.turn_settled"):
    failed: tuple[str, ...] = ()
    next_due: dict[str, AwareDatetime | None] = {}
    """By service: when it wants to be woken."""
    wake_at: AwareDatetime | None = None
    """When the wall clock is to wake the pair."""

    def lasting(self) -> "TurnSettled":
        return self.model_copy(update={"next_due": {}})


class Transcript(Value):
    character: Character
    exchanges: tuple[Exchange, ...]


class ReadTranscript(Query[Transcript], type="gateway.transcript"):
    """The last exchanges, oldest first, without withheld ones, each side cut to `characters`."""

    limit: int = Field(default=40, le=100)
    characters: int = Field(default=400, le=1000)


class StoredMessage(Value):
    turn: int
    at: AwareDatetime
    zone: str
    text: str
    user: UserState | None = None
    withheld: bool = False
    is_card: bool = False
    """It is an imported contact."""
    forgot: tuple[UUID, ...] = ()
    """In format 1, an edit without text had these entities forgotten."""


class Messages(Value):
    messages: tuple[StoredMessage, ...]


class ReadMessages(Query[Messages], type="gateway.messages"):
    """What the user wrote in these turns, without the withheld ones."""

    turns: tuple[int, ...] = Field(max_length=MESSAGES_AT_ONCE)
    withheld: bool = False
    """With those too, for the requests among them."""
