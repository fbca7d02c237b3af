"""Regroups a service's part of the log into the runs of its handlers."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from novaberg_contracts import Envelope
from novaberg_contracts.envelope import Trace
from novaberg_mesh.history import restoring
from novaberg_mesh.service import Service


@dataclass(frozen=True)
class Run:
    trace: Trace | None
    """None if it cannot be run again, as its trace or an input has expired."""
    inputs: tuple[Envelope, ...]
    outputs: list[Envelope]
    size: int = 1


def types_of(service: Service[Any, Any]) -> list[str]:
    """What must be read to replay the service."""
    own = f"{service.name}."
    others = {*restoring.TYPES, *(kind.event_type for kind in service.routes)}
    return [f"{own}>", "mesh.>", *sorted(name for name in others if not name.startswith(own))]


class Runs:
    """An input is kept only until the run that used it, so this holds little."""

    def __init__(self, service: Service[Any, Any]) -> None:
        self._service = service
        self._inputs: dict[UUID, Envelope] = {}
        self._archived: dict[str, Envelope] = {}
        """By pair, its last archived input."""
        self._restorer = restoring.Restorer()
        self._open: dict[str, Run] = {}

    def add(self, envelope: Envelope) -> Run | None:
        """The run that this event completes, if it does."""
        is_input = type(envelope.data) in self._service.routes
        is_own = envelope.service == self._service.name
        if envelope.archived:
            if (restored := self._restorer.restored(envelope)) and is_input:
                self._archived[envelope.pair] = restored
            return self._archived_run(envelope) if is_own else None
        if is_input:
            self._inputs[envelope.id] = envelope
        if not is_own:
            return None
        if trace := envelope.trace:
            inputs = tuple(self._inputs.pop(key) for key in trace.inputs if key in self._inputs)
            whole = trace if len(inputs) == len(trace.inputs) else None
            self._open[envelope.pair] = Run(whole, inputs, [], trace.events)
        run = self._open.setdefault(envelope.pair, Run(None, (), []))
        run.outputs.append(envelope)
        return self._open.pop(envelope.pair) if len(run.outputs) == run.size else None

    def replace(self, recorded: list[Envelope], replayed: list[Envelope]) -> None:
        """Where the service consumes its own events, it goes on from the replayed ones."""
        fresh = {envelope.type: envelope.data for envelope in replayed}
        for envelope in recorded:
            if envelope.id in self._inputs and envelope.type in fresh:
                self._inputs[envelope.id] = envelope.model_copy(
                    update={"data": fresh[envelope.type]}
                )

    def _archived_run(self, output: Envelope) -> Run:
        cause = self._archived.get(output.pair)
        if cause is None or cause.id != output.cause:
            return Run(None, (), [output])
        handler = self._service.routes[type(cause.data)].name
        trace = Trace(service=output.service, handler=handler, inputs=(cause.id,))
        return Run(trace, (cause,), [output])
