"""An event as it stands in the log."""

from contextlib import suppress
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import AwareDatetime, JsonValue, SerializeAsAny, model_validator
from pydantic_core import PydanticCustomError, from_json

from novaberg_contracts.base import EVENT_TYPES, PRIVATE_TYPES, Event, Pair, PrivateEvent, Value
from novaberg_contracts.packing import packed, unpacked

TOO_NEW = "too_new"
"""The type of the validation error for an event that a later release wrote."""

Engine = Literal["llm", "embedded"]


class Call(Value):
    """One request to another service or to a model, with its unvetted answer."""

    name: str
    digest: str
    """Identifies the request. Prompts repeat the conversation, so only queries are kept whole."""
    request: Any = None
    answer: Any = None
    """Both are JSON already. As `JsonValue`, they would be checked once more."""
    error: str | None = None
    engine: Engine | None = None
    fallback: str | None = None
    """Why the language model did not answer, if the embedded reader stood in."""


class Remark(Value):
    """A trace entry. `error` marks what must not pass unnoticed."""

    level: Literal["info", "error"]
    what: str
    details: dict[str, JsonValue] = {}


class Trace(Value):
    """How one run of a handler went. It rides on the first event of the result."""

    service: str
    handler: str
    inputs: tuple[UUID, ...] = ()
    missing: tuple[str, ...] = ()
    """The event types that a join gave up waiting for."""
    events: int = 1
    """How many events the run produced, this one included."""
    calls: tuple[Call, ...] = ()
    remarks: tuple[Remark, ...] = ()
    ms: float = 0.0


def implied_by(event_type: str) -> dict[str, Any]:
    """An archived event leaves these out, like its defaults."""
    return {"service": event_type.partition(".")[0], "version": 1}


class Envelope(Value):
    id: UUID
    type: str
    version: int
    service: str
    pair: Pair
    turn: int
    at: AwareDatetime
    """Speaking time, which rules read."""
    recorded: AwareDatetime
    """Real time, which only measurements read."""
    cause: UUID | None = None
    data: SerializeAsAny[Event]
    trace: Trace | None = None
    archived: bool = False
    """Its turn has expired, and this is what lasts of it."""

    @model_validator(mode="before")
    @classmethod
    def _read_data(cls, raw: Any) -> Any:
        raw = unpacked(raw)
        if isinstance(raw, dict) and raw.get("archived"):
            raw = {**implied_by(str(raw.get("type"))), **raw}
        if not isinstance(raw, dict) or not isinstance(raw.get("data"), dict):
            return raw
        kind, version, data = EVENT_TYPES.get(str(raw.get("type"))), raw.get("version"), raw["data"]
        if kind is None and raw.get("type") in PRIVATE_TYPES:
            return {**raw, "data": PrivateEvent.model_validate(data)}
        if kind is None:
            raise ValueError(f"unknown event type {raw.get('type')!r}")
        if not isinstance(version, int):
            raise ValueError("the version is no number")
        if version > kind.event_version:
            raise PydanticCustomError(TOO_NEW, "the event's version is newer than this release")
        for step in range(version, kind.event_version):
            data = kind.upcast(data, step)
        return {**raw, "version": kind.event_version, "data": kind.model_validate(data)}

    @classmethod
    def decode(cls, body: bytes | str) -> Self:
        """Raises `ValueError`."""
        # A third quicker than `model_validate_json`, as `_read_data` needs Python objects.
        return cls.model_validate(from_json(body))

    def encode(self) -> bytes:
        return packed(self.plain())

    def plain(self) -> bytes:
        if self.archived:
            implied = {k for k, value in implied_by(self.type).items() if getattr(self, k) == value}
            lean = self.model_dump_json(exclude_defaults=True, exclude=implied).encode()
            # A default that is the tag of a union cannot be left out.
            with suppress(ValueError):
                if self.decode(lean) == self:
                    return lean
        return self.model_dump_json().encode()

    def lasting(self) -> Self | None:
        """None for a working event."""
        if (data := self.data.lasting()) is None:
            return None
        cause = self.cause if data.replayed_for_good else None
        return self.model_copy(
            update={"data": data, "cause": cause, "trace": None, "archived": True}
        )
