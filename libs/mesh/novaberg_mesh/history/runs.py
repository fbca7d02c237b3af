"""Regroups a service's part of the log into the runs of its handlers."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from novaberg_contracts import Envelope
from novaberg_contracts.envelope import Trace
from novaberg_contracts.gateway import InputAccepted
from novaberg_mesh.service import Service


@dataclass(frozen=True)
class Run:
    trace: Trace
    inputs: tuple[Envelope, ...]
    outputs: list[Envelope]


def types_of(service: Service[Any, Any]) -> list[str]:
    """What must be read to replay the service."""
    own = f"{service.name}."
    others = {InputAccepted.event_type, *(kind.event_type for kind in service.routes)}
    return [f"{own}>", "mesh.>", *sorted(name for name in others if not name.startswith(own))]


class Runs:
    """An input is kept only until the run that used it, so this holds little."""

    def __init__(self, service: Service[Any, Any]) -> None:
        self._service = service
        self._inputs: dict[UUID, Envelope] = {}
        self._open: dict[str, Run] = {}

    def add(self, envelope: Envelope) -> Run | None:
        """The run that this event completes, if it does."""
        if type(envelope.data) in self._service.routes:
            self._inputs[envelope.id] = envelope
        if envelope.service != self._service.name:
            return None
        if trace := envelope.trace:
            inputs = tuple(self._inputs.pop(key) for key in trace.inputs if key in self._inputs)
            self._open[envelope.pair] = Run(trace, inputs, [])
        run = self._open[envelope.pair]
        run.outputs.append(envelope)
        return self._open.pop(envelope.pair) if len(run.outputs) == run.trace.events else None

    def replace(self, recorded: list[Envelope], replayed: list[Envelope]) -> None:
        """Where the service consumes its own events, it goes on from the replayed ones."""
        fresh = {envelope.type: envelope.data for envelope in replayed}
        for envelope in recorded:
            if envelope.id in self._inputs and envelope.type in fresh:
                self._inputs[envelope.id] = envelope.model_copy(
                    update={"data": fresh[envelope.type]}
                )
