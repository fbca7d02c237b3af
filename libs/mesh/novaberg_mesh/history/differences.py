"""Compares what a service emitted with what it emits now, field by field. Pure."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import JsonValue

from novaberg_contracts import Envelope
from novaberg_contracts.mesh import Noted

MAX_TRANSITIONS = 50
MAX_LABEL = 80
KEPT_TURNS = 20
KEPT_POINTS = 500

Changes = dict[str, tuple[JsonValue, JsonValue]]


def changes_between(
    recorded: list[Envelope], replayed: list[Envelope], names: Mapping[str, str]
) -> Changes:
    if [e.data for e in recorded] == [e.data for e in replayed]:
        return {}
    before, after = _fields(recorded), _fields(replayed)
    changes: Changes = {}
    for path in {**before, **after}:
        if before.get(path) != after.get(path):
            prefix = next((prefix for prefix in names if path.startswith(prefix)), None)
            name = path if prefix is None else names[prefix] + path.removeprefix(prefix)
            changes.setdefault(name, (before.get(path), after.get(path)))
    return changes


def _fields(envelopes: Iterable[Envelope]) -> dict[str, JsonValue]:
    """Paths start with the event's name, numbered from its second occurrence in the run."""
    fields: dict[str, JsonValue] = {}
    seen: Counter[str] = Counter()
    for envelope in envelopes:
        if not isinstance(envelope.data, Noted):
            name = envelope.type.partition(".")[2]
            seen[name] += 1
            root = name if seen[name] == 1 else f"{name}#{seen[name]}"
            fields.update(_flat(root, envelope.data.model_dump(mode="json") or True))
    return fields


def _flat(path: str, value: JsonValue) -> Iterator[tuple[str, JsonValue]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(f"{path}.{key}", item)
    else:
        yield path, value


def _is_number(value: JsonValue) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


@dataclass
class FieldChanges:
    up: int = 0
    down: int = 0
    delta: float = 0.0
    transitions: Counter[str] = field(default_factory=Counter)
    points: list[tuple[float, float]] = field(default_factory=list)
    """The first values before and after, for a plot."""

    @property
    def changed(self) -> int:
        return self.up + self.down + self.transitions.total()

    def add(self, before: Any, after: Any) -> None:
        if _is_number(before) and _is_number(after):
            self.up, self.down = self.up + (after > before), self.down + (after < before)
            self.delta += after - before
            if len(self.points) < KEPT_POINTS:
                self.points.append((before, after))
            return
        key = " -> ".join(
            "null" if side is None else str(side)[:MAX_LABEL] for side in (before, after)
        )
        room = key in self.transitions or len(self.transitions) < MAX_TRANSITIONS
        self.transitions[key if room else "others"] += 1

    def summary(self) -> dict[str, Any]:
        summary: dict[str, Any] = {"changed": self.changed}
        if moved := self.up + self.down:
            summary |= {
                "up": self.up,
                "down": self.down,
                "mean_delta": round(self.delta / moved, 9),
            }
        if self.transitions:
            summary["transitions"] = dict(self.transitions.most_common())
        return summary


@dataclass
class TurnChanges:
    pair: str
    turn: int
    text: str | None = None
    is_tick: bool = False
    is_archived: bool = False
    unanswered: bool = False
    changes: Changes = field(default_factory=dict)

    @property
    def size(self) -> float:
        """A changed label counts as 1, a number by how far it moved."""
        sides: Iterable[tuple[Any, Any]] = self.changes.values()
        return sum(
            min(1.0, abs(b - a)) if _is_number(a) and _is_number(b) else 1.0 for a, b in sides
        )


@dataclass
class Comparison:
    turns: int = 0
    changed: int = 0
    unanswered: int = 0
    since: datetime | None = None
    """The speaking time of the first turn that was run again."""
    expired: int = 0
    """How many messages could not be, as their events have expired or were forgotten."""
    fields: dict[str, FieldChanges] = field(default_factory=dict)
    most_changed: list[TurnChanges] = field(default_factory=list)

    def add(self, turn: TurnChanges) -> None:
        """A wake-up is no turn of the user's, so it counts only if it came out differently."""
        self.turns += not turn.is_tick or bool(turn.changes) or turn.unanswered
        self.unanswered += turn.unanswered
        if turn.changes:
            self.changed += 1
            for name, (before, after) in turn.changes.items():
                self.fields.setdefault(name, FieldChanges()).add(before, after)
            self.most_changed = heapq.nlargest(
                KEPT_TURNS, [*self.most_changed, turn], lambda t: t.size
            )

    def summary(self) -> dict[str, Any]:
        ranked = sorted(self.fields.items(), key=lambda item: (-item[1].changed, item[0]))
        fields = {name: changes.summary() for name, changes in ranked}
        return {
            "turns": self.turns,
            "changed": self.changed,
            "unanswered": self.unanswered,
            "since": self.since and self.since.isoformat(),
            "expired": self.expired,
            "fields": fields,
        }
