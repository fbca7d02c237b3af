"""The standing figures of the log, counted event by event. Pure."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from novaberg_contracts import Envelope, Event
from novaberg_contracts.auftraege import OrdersFinished
from novaberg_contracts.ei_calc import Assessed
from novaberg_contracts.emotions import sector_of
from novaberg_contracts.envelope import Trace
from novaberg_contracts.fakten import FactOrderResult
from novaberg_contracts.gateway import InputAccepted, Replied, TurnSettled
from novaberg_contracts.mesh import DeadLettered, Late
from novaberg_contracts.perception import Perceived, Perception
from novaberg_contracts.responder import ReplyComposed
from novaberg_contracts.sachlage import Derived
from novaberg_contracts.summary import TurnSummarised
from novaberg_contracts.timeline import EventOrderResult

TABLES = (
    "turns",
    "emotions_by_sector",
    "vectors",
    "gate_corrections",
    "orders",
    "fact_orders",
    "triples",
    "candidates",
    "events_of_others",
    "facts_by_provenance",
    "outside_canon",
    "questions_asked",
    "questions_answered",
    "withheld_claims",
    "engines",
    "faults",
)


def is_answer(envelope: Envelope) -> bool:
    """Whether it tells that the turn's message answered her question."""
    event, trace = envelope.data, envelope.trace
    if trace and any(remark.what == "answered" for remark in trace.remarks):
        return True
    if isinstance(event, Derived) and event.derivation and event.derivation.antwort:
        return event.derivation.antwort.art != "unklar"
    return isinstance(event, TurnSummarised) and event.answered


class Durations:
    """A histogram with steps of 2 %, so that its size does not grow with the log."""

    STEP = math.log(1.02)

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, ms: float) -> None:
        self._counts[round(math.log(max(ms, 0.01)) / self.STEP)] += 1

    def summary(self) -> dict[str, float]:
        return {"runs": self._counts.total(), "median_ms": self._at(0.5), "p99_ms": self._at(0.99)}

    def _at(self, share: float) -> float:
        left = share * self._counts.total()
        for step in sorted(self._counts):
            if (left := left - self._counts[step]) <= 0:
                break
        return round(math.exp(step * self.STEP), 1)


class Figures:
    def __init__(self) -> None:
        self._events = 0
        self._tables: dict[str, Counter[str]] = {name: Counter() for name in TABLES}
        self._stages: defaultdict[str, Durations] = defaultdict(Durations)
        self._perceived: dict[str, Perception] = {}
        self._asked: dict[str, str] = {}

    def add(self, envelope: Envelope) -> None:
        self._events += 1
        if envelope.trace:
            self._add_trace(envelope.trace)
        self._add_feelings(envelope.pair, envelope.data)
        self._add_dialogue(envelope)
        self._add_outcomes(envelope.data)
        if isinstance(envelope.data, TurnSummarised):
            for table, counts in envelope.data.counts.items():
                self._tables[table].update(counts)

    @classmethod
    def expiring_with(cls, envelopes: Iterable[Envelope]) -> dict[str, dict[str, int]]:
        """The counts that rest on traces and working events."""
        self = cls()
        for envelope in envelopes:
            if envelope.trace:
                self._add_trace(envelope.trace)
            self._add_outcomes(envelope.data)
        return {name: dict(+counts) for name, counts in self._tables.items() if +counts}

    def summary(self) -> dict[str, Any]:
        return {
            "events": self._events,
            **{name: dict((+counts).most_common()) for name, counts in self._tables.items()},
            "stages": {name: self._stages[name].summary() for name in sorted(self._stages)},
        }

    def _count(self, table: str, *keys: object) -> None:
        self._tables[table].update(map(str, keys))

    def _add_trace(self, trace: Trace) -> None:
        self._stages[f"{trace.service}.{trace.handler}"].add(trace.ms)
        for call in trace.calls:
            if call.engine:
                self._count(
                    "engines",
                    f"{call.engine} after a failed model" if call.fallback else call.engine,
                )
        for remark in trace.remarks:
            if remark.level == "error":
                self._count("faults", f"{trace.service}: {remark.what}")
            elif remark.what == "candidates":
                self._tables["candidates"].update(
                    {k: v for k, v in remark.details.items() if isinstance(v, int)}
                )

    def _add_feelings(self, pair: str, event: Event) -> None:
        match event:
            case Perceived(perception=Perception() as perception):
                self._perceived[pair] = perception
                self._count("emotions_by_sector", sector_of(perception.emotion) or 0)
            case Assessed() if event.user:
                self._count("vectors", event.user.vektor)
                raw = self._perceived.pop(pair, event.user.perception)
                for field in ("modus", "sprach_stil"):
                    before, after = getattr(raw, field), getattr(event.user.perception, field)
                    if before != after:
                        self._count("gate_corrections", f"{field}: {before} -> {after}")

    def _add_dialogue(self, envelope: Envelope) -> None:
        pair = envelope.pair
        match event := envelope.data:
            case InputAccepted():
                self._count("turns", event.input.art)
            case Replied() if event.reply.frage:
                self._asked[pair] = event.reply.frage.art
                self._count("questions_asked", event.reply.frage.art)
            case _ if is_answer(envelope) and pair in self._asked:
                self._count("questions_answered", self._asked.pop(pair))
            case TurnSettled():
                self._count("faults", *(f"{service}: failed or late" for service in event.failed))
            case Late() | DeadLettered():
                self._count("faults", f"{event.event_type}: {event.input_type}")

    def _add_outcomes(self, event: Event) -> None:
        match event:
            case ReplyComposed():
                self._count("withheld_claims", *(event.reply.engine for _ in event.zurueckgehalten))
            case OrdersFinished():
                self._count("orders", *(f"{each.agent}: {each.ausgang}" for each in event.outcomes))
            case EventOrderResult():
                self._count("events_of_others", *(each.ausgang for each in event.ergebnisse))
            case FactOrderResult():
                self._count("fact_orders", event.ausgang)
                for result in event.ergebnisse:
                    self._count("triples", ":".join(filter(None, (result.ausgang, result.grund))))
                    if result.fact and result.ausgang != "identisch":
                        self._count("facts_by_provenance", result.fact.herkunft)
                    if result.grund == "ausser_kanon":
                        self._count("outside_canon", result.tripel.beziehung)
