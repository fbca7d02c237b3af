"""Counts one replica's work, since its start and over the last minutes."""

import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from novaberg_contracts.envelope import Trace
from novaberg_contracts.mesh import BUCKETS, WINDOW_SECONDS, Durations, Work

SLOT_SECONDS = 10
_SLOTS = WINDOW_SECONDS // SLOT_SECONDS


class _Tally:
    def __init__(self) -> None:
        self.runs: defaultdict[str, Counter[int]] = defaultdict(Counter)
        """By handler, then by bucket."""
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self.errors = self.redeliveries = self.fallbacks = 0

    def add(self, other: "_Tally") -> None:
        for handler, counts in other.runs.items():
            self.runs[handler].update(counts)
            self.seconds[handler] += other.seconds[handler]
        self.errors += other.errors
        self.redeliveries += other.redeliveries
        self.fallbacks += other.fallbacks


def _summed(tallies: Iterable[_Tally]) -> Work:
    total = _Tally()
    for tally in tallies:
        total.add(tally)
    durations = {
        handler: Durations(
            counts=tuple(counts[bucket] for bucket in range(len(BUCKETS) + 1)),
            seconds=total.seconds[handler],
        )
        for handler, counts in total.runs.items()
    }
    return Work(
        durations=durations,
        errors=total.errors,
        redeliveries=total.redeliveries,
        fallbacks=total.fallbacks,
    )


class Vitals:
    def __init__(
        self, handlers: Iterable[str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock, self._started = clock, clock()
        self._slots: dict[int, _Tally] = {}
        self._older = _Tally()
        # Prometheus sees no rise in a series that begins above zero.
        self._older.runs.update((handler, Counter()) for handler in handlers)

    def ran(self, handler: str, seconds: float, trace: Trace | None = None) -> None:
        tally = self._current()
        tally.runs[handler][bisect_left(BUCKETS, seconds)] += 1
        tally.seconds[handler] += seconds
        if trace:
            tally.errors += sum(remark.level == "error" for remark in trace.remarks)
            tally.fallbacks += sum(call.fallback is not None for call in trace.calls)

    def failed(self) -> None:
        self._current().errors += 1

    def redelivered(self) -> None:
        self._current().redeliveries += 1

    @property
    def uptime(self) -> float:
        return self._clock() - self._started

    def total(self) -> Work:
        return _summed([self._older, *self._slots.values()])

    def recent(self) -> Work:
        self._current()
        return _summed(self._slots.values())

    def _current(self) -> _Tally:
        slot = int(self.uptime // SLOT_SECONDS)
        if slot not in self._slots:
            for past in [each for each in self._slots if each <= slot - _SLOTS]:
                self._older.add(self._slots.pop(past))
            self._slots[slot] = _Tally()
        return self._slots[slot]
