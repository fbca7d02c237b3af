"""What an input or a deadline means for a pair: run a handler, wait, or be late. Pure rules."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID, uuid5

from novaberg_contracts import Envelope
from novaberg_contracts.mesh import Late
from novaberg_mesh.handling.context import Context, Occasion
from novaberg_mesh.handling.handlers import Handlers, Result, Route
from novaberg_mesh.handling.joins import Joined, Joins
from novaberg_mesh.storage.ledger import Change, PairRow

Decide = Callable[[Context[Any, Any]], Awaitable[Result]]
LATE = "late"


@dataclass(frozen=True)
class Step:
    change: Change
    """The bookkeeping, to which the handler's result is added."""
    run: tuple[Occasion, Decide] | None = None
    """None while a join still waits."""
    preliminary: bool = False
    """The input itself is still to be handled after this step."""


def occasion_of(
    service: str, handler: str, pair: str, turn: int, at: datetime, inputs: tuple[UUID, ...]
) -> Occasion:
    seed = uuid5(UUID(pair), f"{service} {handler} {turn} {' '.join(sorted(map(str, inputs)))}")
    return Occasion(service, handler, pair, turn, at, seed, inputs)


def on_input(service: Handlers[Any, Any], row: PairRow, envelope: Envelope, due: datetime) -> Step:
    """`due` is the deadline of the join that this input would open."""
    route = service.routes[type(envelope.data)]
    if overtaken := row.joins.part_before(envelope.turn):
        step = _late(service, overtaken, Change(row.turn, row.joins.without(overtaken)))
        return replace(step, preliminary=True)
    turn = max(row.turn, envelope.turn)
    change = Change(turn=turn, joins=row.joins.since(turn), received=envelope.id)
    is_old = envelope.turn < row.turn and not route.background
    if is_old or row.joins.has_run(route.name, envelope.turn):
        return _late(service, envelope, change)
    if route.within is None:
        occasion = _occasion_for(service, route.name, envelope)
        return Step(change, (occasion, partial(route.handler, envelope.data)))
    joins = change.joins.opened(route.name, turn, envelope.at, due).with_part(route.name, envelope)
    if Joined(route.events, joins.waiting[route.name].parts).missing:
        return Step(replace(change, joins=joins))
    return _run_join(service, route, row.pair, joins, change)


def on_deadline(service: Handlers[Any, Any], row: PairRow, route: Route) -> Step:
    return _run_join(service, route, row.pair, row.joins, Change(turn=row.turn, joins=row.joins))


async def handle_late(
    service: Handlers[Any, Any], envelope: Envelope, ctx: Context[Any, Any]
) -> Result:
    route = service.late_routes.get(type(envelope.data))
    events = await route.handler(envelope.data, ctx) if route else ()
    return [*events, Late(input_id=envelope.id, input_type=envelope.type)]


def after_failure(step: Step, occasion: Occasion, now: datetime) -> Change:
    """A join that cannot cope with its events runs once more without them, so its turn goes on."""
    joins = step.change.joins
    if occasion.inputs and joins.has_run(occasion.handler, occasion.turn):
        return replace(step.change, joins=joins.emptied(occasion.handler, now))
    return step.change


def _occasion_for(service: Handlers[Any, Any], handler: str, input: Envelope) -> Occasion:
    return occasion_of(service.name, handler, input.pair, input.turn, input.at, (input.id,))


def _late(service: Handlers[Any, Any], input: Envelope, change: Change) -> Step:
    return Step(change, (_occasion_for(service, LATE, input), partial(handle_late, service, input)))


def _run_join(
    service: Handlers[Any, Any], route: Route, pair: str, joins: Joins, change: Change
) -> Step:
    waiting = joins.waiting[route.name]
    joined = Joined(route.events, waiting.parts)
    inputs = tuple(part.id for part in waiting.parts)
    occasion = occasion_of(service.name, route.name, pair, waiting.turn, waiting.at, inputs)
    return Step(
        replace(change, joins=joins.closed(route.name)),
        (replace(occasion, missing=joined.missing), partial(route.handler, joined)),
    )
