"""Waiting for several events of one turn, or for a deadline. These rules are pure."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Event, Value

EventT = TypeVar("EventT", bound=Event)


@dataclass(frozen=True)
class Joined:
    """What a join's handler receives."""

    awaited: tuple[type[Event], ...]
    parts: tuple[Envelope, ...]

    def get(self, kind: type[EventT]) -> EventT | None:
        return next((part.data for part in self.parts if isinstance(part.data, kind)), None)

    @property
    def missing(self) -> tuple[str, ...]:
        """The types of the events that did not come in time."""
        return tuple(kind.event_type for kind in self.awaited if self.get(kind) is None)

    @property
    def failed(self) -> tuple[str, ...]:
        """The services that those events were to come from."""
        return tuple(dict.fromkeys(name.partition(".")[0] for name in self.missing))


class Waiting(Value):
    turn: int
    at: AwareDatetime
    due: AwareDatetime | None
    """None once the join has run. It runs once a turn."""
    parts: tuple[Envelope, ...] = ()


class Joins(Value):
    """One pair's joins in one service, by handler."""

    waiting: dict[str, Waiting] = {}

    def has_run(self, name: str, turn: int) -> bool:
        join = self.waiting.get(name)
        return join is not None and join.turn == turn and join.due is None

    def opened(self, name: str, turn: int, at: datetime, due: datetime) -> "Joins":
        """Start waiting, unless that has begun. Joins of earlier turns are dropped."""
        current = {key: join for key, join in self.waiting.items() if join.turn >= turn}
        return Joins(waiting={name: Waiting(turn=turn, at=at, due=due), **current})

    def with_part(self, name: str, part: Envelope) -> "Joins":
        join = self.waiting[name]
        parts = (*join.parts, part.model_copy(update={"trace": None}))
        return Joins(waiting={**self.waiting, name: join.model_copy(update={"parts": parts})})

    def closed(self, name: str) -> "Joins":
        done = self.waiting[name].model_copy(update={"due": None, "parts": ()})
        return Joins(waiting={**self.waiting, name: done})

    def emptied(self, name: str, due: datetime) -> "Joins":
        """Wait anew, as if nothing had come."""
        anew = self.waiting[name].model_copy(update={"due": due, "parts": ()})
        return Joins(waiting={**self.waiting, name: anew})

    def without(self, part: Envelope) -> "Joins":
        return Joins(
            waiting={
                name: join.model_copy(update={"parts": tuple(p for p in join.parts if p != part)})
                for name, join in self.waiting.items()
            }
        )

    def part_before(self, turn: int) -> Envelope | None:
        """An event of an earlier turn that still waits."""
        return next((p for j in self.waiting.values() if j.turn < turn for p in j.parts), None)

    def since(self, turn: int) -> "Joins":
        return Joins(waiting={key: join for key, join in self.waiting.items() if join.turn >= turn})

    @property
    def due(self) -> datetime | None:
        return min((join.due for join in self.waiting.values() if join.due), default=None)
