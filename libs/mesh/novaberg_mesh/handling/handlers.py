"""How a service declares what it consumes and answers. Nothing here does I/O."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, create_model
from pydantic_settings import BaseSettings, EnvSettingsSource

from novaberg_contracts import Envelope, Event, Query, Value
from novaberg_contracts.eraser import Eraser
from novaberg_contracts.mesh import StateKept
from novaberg_mesh.handling.context import Context, Nothing, Stamped, StateT, TuningT, View
from novaberg_mesh.handling.joins import Joined
from novaberg_mesh.storage.store import Store

EventT = TypeVar("EventT", bound=Event)
QueryT = TypeVar("QueryT", bound=Query[Any])
InputT = TypeVar("InputT")

Result = Sequence[Event | Stamped]
Handler = Callable[[InputT, Context[StateT, TuningT]], Awaitable[Result]]
MakeUp = Callable[[InputT, Context[StateT, TuningT], bool], Awaitable[Result]]
Answerer = Callable[[QueryT, View[StateT, TuningT]], Awaitable[Value]]


@dataclass(frozen=True)
class Route:
    handler: Handler[Any, Any, Any]
    events: tuple[type[Event], ...]
    within: float | None = None
    """A join's deadline in seconds. None if the route is no join."""
    model_calls: int = 0
    background: bool = False

    @property
    def name(self) -> str:
        return self.handler.__name__


class Handlers(Generic[StateT, TuningT]):
    """A service's handlers and what they keep.

    What it keeps of a pair is a small `state` document that `evolve` folds its own events into,
    the tables of a `store`, or both.
    """

    def __init__(
        self,
        name: str,
        *,
        state: type[StateT] = Nothing,  # type: ignore[assignment]
        evolve: Callable[[StateT, Envelope], StateT] = lambda state, _: state,
        tuning: type[TuningT] = Nothing,  # type: ignore[assignment]
        store: Store | None = None,
        eraser: type[Eraser] = Eraser,
        warm_up: Callable[[], object] | None = None,
        field_names: Mapping[str, str] | None = None,
        retired: Sequence[type[Event]] = (),
    ) -> None:
        self.name, self.state, self.evolve = name, state, evolve
        self.tuning, self.store, self.eraser, self.warm_up = tuning, store, eraser, warm_up
        self.field_names = field_names or {}
        """Shorter names for a replay's fields: the first matching prefix is replaced."""
        self.retired = retired
        """The events that an earlier release consumed, and left a consumer for."""
        self.routes: dict[type[Event], Route] = {}
        self.late_routes: dict[type[Event], Route] = {}
        self.make_ups: dict[type[Event], MakeUp[Any, StateT, TuningT]] = {}
        self.answerers: dict[type[Query[Any]], Answerer[Any, StateT, TuningT]] = {}

    def on(
        self, event: type[EventT], *, background: bool = False
    ) -> Callable[[Handler[EventT, StateT, TuningT]], Handler[EventT, StateT, TuningT]]:
        """Handle an event. A `background` handler runs beside later turns and is never late."""
        return lambda handler: self._add(
            self.routes, Route(handler, (event,), background=background)
        )

    def join(
        self, *events: type[Event], within: float, model_calls: int = 0
    ) -> Callable[[Handler[Joined, StateT, TuningT]], Handler[Joined, StateT, TuningT]]:
        """Run once a turn, when all `events` have come or the deadline has passed.

        The deadline starts with the first of them, or with `Context.expect`. With a language
        model it grows by the model's timeout for each of the `model_calls` that it waits on.
        """
        return lambda handler: self._add(self.routes, Route(handler, events, within, model_calls))

    def late(
        self, event: type[EventT]
    ) -> Callable[[Handler[EventT, StateT, TuningT]], Handler[EventT, StateT, TuningT]]:
        """Handle what must count even after its turn has moved on, such as forgetting."""
        return lambda handler: self._add(self.late_routes, Route(handler, (event,)))

    def make_up(
        self, event: type[EventT]
    ) -> Callable[[MakeUp[EventT, StateT, TuningT]], MakeUp[EventT, StateT, TuningT]]:
        """Do what a dead letter left undone, when an operator retries it.

        The handler is told whether the user has said anything since. If it raises `Unsafe`, or
        there is none, nothing is written and the user is told instead.
        """
        return lambda handler: self.make_ups.setdefault(event, handler)

    def regardless(self, event: type[EventT], handler: Handler[EventT, StateT, TuningT]) -> None:
        """Make up for a dead letter with a handler that is safe whatever has happened since."""
        self.make_up(event)(lambda data, ctx, _: handler(data, ctx))

    def answer(
        self, query: type[QueryT]
    ) -> Callable[[Answerer[QueryT, StateT, TuningT]], Answerer[QueryT, StateT, TuningT]]:
        def register(
            answerer: Answerer[QueryT, StateT, TuningT],
        ) -> Answerer[QueryT, StateT, TuningT]:
            self.answerers[query] = answerer
            return answerer

        return register

    @property
    def joins(self) -> dict[str, Route]:
        return {route.name: route for route in self.routes.values() if route.within is not None}

    @property
    def handlers(self) -> list[str]:
        """The names under which its runs and its answers are counted."""
        queries = (query.query_type for query in self.answerers)
        return [*(route.name for route in self.routes.values()), *queries]

    def fold(self, state: StateT, envelopes: Iterable[Envelope]) -> StateT:
        for envelope in envelopes:
            if not isinstance(envelope.data, StateKept):
                state = self.evolve(state, envelope)
            elif envelope.service == self.name:
                state = self.state.model_validate(envelope.data.state)
        return state

    def tuned(self) -> TuningT:
        """The tuning, with overrides from `NOVABERG_<SERVICE>_<NAME>` variables."""
        source = EnvSettingsSource(_as_settings(self.tuning), env_prefix=f"NOVABERG_{self.name}_")
        return self.tuning.model_validate(source())

    def _add(self, routes: dict[type[Event], Route], route: Route) -> Handler[Any, Any, Any]:
        for event in route.events:
            if routes.setdefault(event, route) is not route:
                raise ValueError(f"{self.name} already handles {event.event_type}")
        return route.handler


def _as_settings(model: type[BaseModel]) -> type[BaseSettings]:
    fields: dict[str, Any] = {name: (f.annotation, None) for name, f in model.model_fields.items()}
    return create_model(model.__name__, __base__=BaseSettings, **fields)
