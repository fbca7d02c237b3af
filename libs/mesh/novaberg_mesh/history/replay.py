"""Runs a service's recorded inputs through today's code. It writes nothing that lasts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from novaberg_contracts import Envelope, Query
from novaberg_contracts.envelope import Call
from novaberg_contracts.gateway import InputAccepted, Message, Tick
from novaberg_contracts.mesh import DeadLettered, StateKept
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling import steps
from novaberg_mesh.handling.calls import call_readers, digest
from novaberg_mesh.handling.context import Context
from novaberg_mesh.handling.joins import Joined
from novaberg_mesh.handling.ports import Port
from novaberg_mesh.history.differences import Comparison, TurnChanges, changes_between
from novaberg_mesh.history.reading import LogReader, Progress
from novaberg_mesh.history.runs import Run, Runs, types_of
from novaberg_mesh.history.scratch import Scratch, scratch_of
from novaberg_mesh.hosting.runner import Mesh
from novaberg_mesh.service import Service
from novaberg_mesh.watching.logs import describe
from novaberg_models.chat import ModelClient

NOT_RECORDED = "no answer to this request was recorded"


@dataclass(frozen=True)
class Experiment:
    tuning: BaseModel
    reread: bool = False
    """Ask the readers again instead of taking their recorded answers."""
    model: ModelClient | None = None


class RecordedOutside:
    model: ModelClient | None = None

    def __init__(self, calls: Sequence[Call], experiment: Experiment) -> None:
        self._calls = {(call.name, call.digest): call for call in calls}
        self._experiment = experiment
        self.unanswered = False

    async def ask(self, query: Query[Any]) -> Call:
        return self._recorded(query.query_type, query)

    async def read(self, port: Port[Any, Any], request: BaseModel) -> Call:
        if self._experiment.reread:
            return await call_readers(port, request, self._experiment.model)
        return self._recorded(port.name, request)

    async def send(self, subject: str, body: bytes) -> None:
        """Nobody listens to a replay."""

    def _recorded(self, name: str, request: BaseModel) -> Call:
        key = (name, digest(request))
        self.unanswered |= key not in self._calls
        return self._calls.get(key) or Call(name=name, digest=key[1], error=NOT_RECORDED)


async def replay(
    mesh: Mesh,
    service: Service[Any, Any],
    experiment: Experiment,
    pairs: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Comparison:
    comparison, runs = Comparison(), Runs(service)
    queued: dict[tuple[str, int], TurnChanges] = {}
    current: dict[str, TurnChanges] = {}
    with LogReader(mesh.client, types_of(service), pairs) as log:
        async with scratch_of(service, mesh.settings) as scratch:
            async for envelope in log.events(progress):
                pair, number = envelope.pair, envelope.turn
                if isinstance(envelope.data, InputAccepted):
                    queued[pair, number] = _turn_of(envelope, envelope.data)
                if (run := runs.add(envelope)) is None:
                    continue
                # Where the expired turns were replayed, the state goes on from that.
                if isinstance(envelope.data, StateKept) and pair in current:
                    continue
                if (decide := _decision(service, run)) is None:
                    await scratch.apply(run.outputs)
                    continue
                comparison.since = min(envelope.at, comparison.since or envelope.at)
                if pair not in current or current[pair].turn < number:
                    if pair in current:
                        comparison.add(current[pair])
                    current[pair] = queued.pop((pair, number), TurnChanges(pair, number))
                runs.replace(
                    run.outputs, await _rerun(scratch, run, decide, experiment, current[pair])
                )
    for turn in current.values():
        comparison.add(turn)
    comparison.expired = sum(turn.is_archived and turn.text is not None for turn in queued.values())
    return comparison


def _turn_of(envelope: Envelope, accepted: InputAccepted) -> TurnChanges:
    text = accepted.input.text if isinstance(accepted.input, Message) else None
    is_tick = isinstance(accepted.input, Tick)
    return TurnChanges(envelope.pair, envelope.turn, text, is_tick, envelope.archived)


def _decision(service: Service[Any, Any], run: Run) -> steps.Decide | None:
    """Today's handler for the run. None for a command, which has no input to replay."""
    if run.trace is None:
        return None
    if run.trace.handler == steps.LATE and run.inputs:
        return partial(steps.handle_late, service, run.inputs[0])
    route = (
        service.routes[type(run.inputs[0].data)]
        if run.inputs
        else service.joins.get(run.trace.handler)
    )
    # An earlier release may have had a handler of its own for what a join now waits for.
    if route is None or (route.within is not None and route.name != run.trace.handler):
        return None
    given = run.inputs[0].data if route.within is None else Joined(route.events, run.inputs)
    return partial(route.handler, given)


async def _rerun(
    scratch: Scratch, run: Run, decide: steps.Decide, experiment: Experiment, turn: TurnChanges
) -> list[Envelope]:
    assert run.trace is not None
    service, first = scratch.service, run.outputs[0]
    occasion = steps.occasion_of(
        service.name, run.trace.handler, first.pair, first.turn, first.at, run.trace.inputs
    )
    outside = RecordedOutside(run.trace.calls, experiment)
    ctx = Context(
        replace(occasion, missing=run.trace.missing),
        scratch.state(first.pair),
        experiment.tuning,
        scratch,
        outside,
    )
    try:
        replayed = ctx.result(await decide(ctx))
    except Exception as fault:
        if isinstance(fault, Unavailable) and not outside.unanswered:
            raise
        # As in the live mesh, the input is set aside. If it was there too, nothing has changed.
        dead = DeadLettered(
            input_id=first.cause or first.id, input_type=run.trace.handler, error=describe(fault)
        )
        replayed = ctx.result([first.data if isinstance(first.data, DeadLettered) else dead])
    if first.archived and outside.unanswered:
        # Of a reading, only the vetted result lasts. Unless it is made anew, that stands.
        replayed = run.outputs
    else:
        turn.unanswered |= outside.unanswered
    await scratch.apply(replayed, ctx.applied)
    compared = [*filter(None, map(Envelope.lasting, replayed))] if first.archived else replayed
    turn.changes = {**changes_between(run.outputs, compared, service.field_names), **turn.changes}
    return replayed
