"""Replicas' health in Prometheus's format. No label holds a pair, a user or a text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from starlette.responses import Response

from novaberg_contracts.mesh import BUCKETS, ReplicaHealth

_BOUNDS = (*(str(float(bound)) for bound in BUCKETS), "+Inf")
_LABELS = ("service", "replica")


@dataclass(frozen=True)
class _Figure:
    kind: type[GaugeMetricFamily | CounterMetricFamily]
    name: str
    help: str
    read: Callable[[ReplicaHealth], float | None]
    """None leaves the series out, which is how Prometheus says "unknown"."""


_FIGURES = (
    _Figure(GaugeMetricFamily, "ready", "1 if the replica can work.", lambda h: not h.problems),
    _Figure(GaugeMetricFamily, "uptime_seconds", "Since the start.", lambda h: h.uptime_seconds),
    _Figure(GaugeMetricFamily, "memory_bytes", "Of the whole process.", lambda h: h.memory_bytes),
    _Figure(
        GaugeMetricFamily,
        "outbox_events",
        "The service's events that are committed and not yet in the log.",
        lambda h: None if h.problems else h.outbox,
    ),
    _Figure(
        GaugeMetricFamily,
        "dead_letters",
        "The inputs that the service has set aside.",
        lambda h: None if h.problems else h.dead_letters,
    ),
    _Figure(
        GaugeMetricFamily,
        "model_failing",
        "1 if the last call to the language model failed.",
        lambda h: bool(h.model and h.model.problem),
    ),
    _Figure(CounterMetricFamily, "errors", "Faults and traced errors.", lambda h: h.total.errors),
    _Figure(
        CounterMetricFamily,
        "redeliveries",
        "Events that were delivered again.",
        lambda h: h.total.redeliveries,
    ),
    _Figure(
        CounterMetricFamily,
        "model_fallbacks",
        "Calls in which the embedded reader stood in for the language model.",
        lambda h: h.total.fallbacks,
    ),
)


@dataclass(frozen=True)
class Metrics:
    replicas: Sequence[ReplicaHealth]
    lag: Mapping[str, int]

    def response(self) -> Response:
        return Response(generate_latest(self), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    def collect(self) -> Iterator[Metric]:
        yield from map(self._family, _FIGURES)
        yield self._durations()
        lag = GaugeMetricFamily(
            "novaberg_lag_events", "Events that the service has yet to handle.", labels=["service"]
        )
        for service, events in self.lag.items():
            lag.add_metric([service], events)
        yield lag

    def _family(self, figure: _Figure) -> Metric:
        family = figure.kind(f"novaberg_{figure.name}", figure.help, labels=_LABELS)
        for health in self.replicas:
            if (value := figure.read(health)) is not None:
                family.add_metric([health.service, health.replica], value)
        return family

    def _durations(self) -> Metric:
        family = HistogramMetricFamily(
            "novaberg_handler_seconds",
            "Runs of a handler with their commit, and answers to a query.",
            labels=[*_LABELS, "handler"],
        )
        for health in self.replicas:
            for handler, durations in health.total.durations.items():
                buckets = list(zip(_BOUNDS, accumulate(durations.counts), strict=True))
                labels = [health.service, health.replica, handler]
                family.add_metric(labels, buckets, durations.seconds)
        return family
