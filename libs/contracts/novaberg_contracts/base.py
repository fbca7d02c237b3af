"""The three kinds of message: values, events and queries."""

from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StringConstraints

Pair = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
"""The opaque token of one user with one character. Only the gateway knows whose it is."""

FailedServices = Annotated[
    tuple[str, ...], Field(validation_alias=AliasChoices("failed", "ausfall"))
]
"""Services that failed or were late. Format 1 stored some of these fields as `ausfall`."""


class Value(BaseModel):
    """Immutable data. Unknown fields are ignored, so that an older reader opens a newer event."""

    model_config = ConfigDict(frozen=True, defer_build=True)


EVENT_TYPES: dict[str, type["Event"]] = {}


class Event(Value):
    """Something that happened, declared as `class Replied(Event, type="gateway.replied")`.

    The first part of the type names the service that emits it. Fields are added with defaults;
    any other change, a new default included, raises `version` and overrides `upcast`.

    An event lasts unless it is declared with `lasts=False`. Such a working event expires, so no
    table may be projected from it. A lasting one that holds the user's words needs a rule in its
    service's `Eraser`.
    """

    event_type: ClassVar[str]
    event_version: ClassVar[int]
    lasts: ClassVar[bool] = True
    replayed_for_good: ClassVar[bool] = False
    """Whether its handler can be run again on what lasts of its input."""

    def __init_subclass__(
        cls, type: str | None = None, version: int = 1, lasts: bool = True, **kwargs: Any
    ) -> None:
        super().__init_subclass__(**kwargs)
        if type is not None:
            cls.event_type, cls.event_version, cls.lasts = type, version, lasts
            EVENT_TYPES[type] = cls

    def lasting(self) -> "Event | None":
        """What is left of it when its turn has expired. It must project to the same rows."""
        return self if self.lasts else None

    @classmethod
    def upcast(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the fields of `version` into those of `version + 1`."""
        raise ValueError(f"{cls.event_type} has no upcaster from version {version}")


PRIVATE_TYPES = frozenset(
    {
        "sachlage.changed",
        "sachlage.properties_changed",
        "auftraege.desk_changed",
        "auftraege.audited",
    }
)
"""Events that only their own service reads, and declares."""


class PrivateEvent(Event):
    """A private event as any other process sees it: its fields are carried along unread."""

    model_config = ConfigDict(extra="allow")


AnswerT = TypeVar("AnswerT", bound=Value)


class Query(Value, Generic[AnswerT]):
    """A read across services. It changes nothing, and its pair and time travel beside it."""

    query_type: ClassVar[str]
    answer_type: ClassVar[type[Value]]
    patience: ClassVar[float] = 0
    """In seconds, for one that needs more than the usual timeout, as it asks others in turn."""

    def __init_subclass__(cls, type: str | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if type is not None:
            cls.query_type = type
            (cls.answer_type,) = cls.__mro__[1].__pydantic_generic_metadata__["args"]  # type: ignore[attr-defined]
