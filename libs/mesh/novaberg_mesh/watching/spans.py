"""OpenTelemetry traces: one for each turn, with a span for each run and each event.

Every id derives from the pair, the turn or an event's id, so no context travels between services.
Spans hold names and ids, never what an event says. Import this only if an endpoint is set.
"""

import time
from collections.abc import Sequence
from hashlib import blake2b
from itertools import groupby

from opentelemetry import trace as otel
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.sdk.trace.sampling import ALWAYS_ON

from novaberg_contracts import Envelope
from novaberg_contracts.envelope import Trace
from novaberg_contracts.gateway import InputAccepted
from novaberg_contracts.mesh import DeadLettered, Noted

EXPORT_TIMEOUT = 3.0


def _derived(size: int, *parts: object) -> int:
    return int.from_bytes(blake2b(" ".join(map(str, parts)).encode(), digest_size=size).digest())


def _span_context(trace_id: int, *parts: object) -> otel.SpanContext:
    return otel.SpanContext(trace_id, _derived(8, *parts), is_remote=True)


class _NextIds(IdGenerator):
    """The SDK takes a span's ids only from a generator, so this one is told them beforehand."""

    ids: otel.SpanContext

    def generate_trace_id(self) -> int:
        return self.ids.trace_id

    def generate_span_id(self) -> int:
        return self.ids.span_id


class Spans:
    """Sends in batches from a thread. While the endpoint is down, spans are dropped."""

    def __init__(self, endpoint: str) -> None:
        url = f"{endpoint.rstrip('/').removesuffix('/v1/traces')}/v1/traces"
        self._batches = BatchSpanProcessor(OTLPSpanExporter(url, timeout=EXPORT_TIMEOUT))
        self._next = _NextIds()
        self._tracers: dict[str, otel.Tracer] = {}

    def record(self, envelopes: Sequence[Envelope], seconds: float) -> None:
        """The result of a run that has just ended. One that touched two turns shows in both."""
        trace, end = envelopes[0].trace, time.time_ns()
        assert trace, "the first event of a result carries its trace"
        for turn, events in groupby(envelopes, lambda envelope: envelope.turn):
            if turn:
                self._record_run(trace, list(events), end - int(seconds * 1e9), end)

    def close(self) -> None:
        self._batches.shutdown()  # type: ignore[no-untyped-call]

    def _record_run(self, trace: Trace, events: list[Envelope], start: int, end: int) -> None:
        first = events[0]
        trace_id = _derived(16, first.pair, first.turn)
        root = _span_context(trace_id, first.pair, first.turn)
        causes = [_span_context(trace_id, cause) for cause in trace.inputs]
        if any(isinstance(event.data, InputAccepted) for event in events):
            self._next.ids, parent = root, Context()
        else:
            self._next.ids = _span_context(trace_id, "run", first.id)
            parent = otel.set_span_in_context(otel.NonRecordingSpan([root, *causes][-1]))
        tracer = self._tracer(trace.service)
        run = tracer.start_span(
            f"{trace.service} {trace.handler}",
            parent,
            otel.SpanKind.CONSUMER,
            {"novaberg.pair": first.pair, "novaberg.turn": first.turn},
            links=[otel.Link(cause) for cause in causes[:-1]],
            start_time=start,
        )
        _describe(run, trace, events, start)
        for event in events:
            if not isinstance(event.data, Noted):
                self._next.ids = _span_context(trace_id, event.id)
                tracer.start_span(
                    event.type,
                    otel.set_span_in_context(run),
                    otel.SpanKind.PRODUCER,
                    {"messaging.system": "nats", "messaging.message.id": str(event.id)},
                    start_time=int(event.recorded.timestamp() * 1e9),
                ).end(end)
        run.end(end)

    def _tracer(self, service: str) -> otel.Tracer:
        if service not in self._tracers:
            resource = Resource.create({"service.namespace": "novaberg", "service.name": service})
            provider = TracerProvider(
                ALWAYS_ON, resource, shutdown_on_exit=False, id_generator=self._next
            )
            provider.add_span_processor(self._batches)
            self._tracers[service] = provider.get_tracer(__name__)
        return self._tracers[service]


def _describe(run: otel.Span, trace: Trace, events: list[Envelope], start: int) -> None:
    for call in trace.calls:
        outcome = {"failed": call.error is not None, "fallback": call.fallback is not None}
        run.add_event(call.name, {"engine": call.engine or "query", **outcome}, start)
    errors = [
        *(event.data.error for event in events if isinstance(event.data, DeadLettered)),
        *(f"{missing} did not come in time" for missing in trace.missing),
        *(remark.what for remark in trace.remarks if remark.level == "error"),
    ]
    if errors:
        run.set_status(otel.StatusCode.ERROR, "; ".join(errors))
