"""Runs one service's handlers, each input once in effect: load, decide, commit, publish."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

from structlog.contextvars import bound_contextvars

from novaberg_contracts import Envelope
from novaberg_contracts.mesh import DeadLetter, DeadLettered
from novaberg_mesh.client import Client
from novaberg_mesh.errors import Outdated, PairSealed, Unavailable
from novaberg_mesh.handling import steps
from novaberg_mesh.handling.calls import LiveOutside, Outside
from novaberg_mesh.handling.context import Context, Occasion, View
from novaberg_mesh.handling.handlers import Handlers, Result, Route
from novaberg_mesh.handling.steps import Decide, Step
from novaberg_mesh.settings import Settings
from novaberg_mesh.storage import dead_letters, ledger
from novaberg_mesh.storage.database import DATABASE_ERRORS, Database
from novaberg_mesh.storage.ledger import Change, PairRow
from novaberg_mesh.storage.outbox import Outbox
from novaberg_mesh.storage.recent import RecentRows
from novaberg_mesh.storage.unit import UnitOfWork
from novaberg_mesh.watching.logs import describe, log, log_fault
from novaberg_mesh.watching.vitals import Vitals
from novaberg_models.chat import ModelClient

ATTEMPTS = 3
"""How often a handler may fail on one input before that becomes a dead letter."""
CLOCK_SLACK = timedelta(minutes=2)

Plan = Callable[[PairRow], Step | None]
Observer = Callable[[list[Envelope], float], None]
"""Is told the result of each run, and the seconds that it took."""


class Processor:
    def __init__(
        self,
        service: Handlers[Any, Any],
        settings: Settings,
        client: Client,
        model: ModelClient | None,
        observer: Observer | None = None,
    ) -> None:
        self.service, self.settings, self.client, self.model = service, settings, client, model
        session = service.store.session if service.store else None
        self.database = Database(settings.database_url, service.name, session)
        self.tuning = service.tuned()
        self.outbox = Outbox(self.database, client)
        self.vitals, self._observer = Vitals(service.handlers), observer
        self._recent = RecentRows()
        # Correctness rests on the row's version. The lock only saves deciding twice.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def receive(self, envelope: Envelope) -> None:
        """Handle an input. Raises `Unavailable` if it must be delivered again."""
        route = self.service.routes[type(envelope.data)]

        def plan(row: PairRow) -> Step | None:
            due = datetime.now(UTC) + self.deadline(route)
            done = row.seen or row.sealed
            return None if done else steps.on_input(self.service, row, envelope, due)

        async with nullcontext() if route.background else self._lock(envelope.pair):
            await self._carry_out(envelope.pair, plan, envelope)

    async def expire(self, pair: str, route: Route) -> None:
        """Run the pair's join if its deadline has passed."""

        def plan(row: PairRow) -> Step | None:
            join = row.joins.waiting.get(route.name)
            now = datetime.now(UTC)
            overdue = join and join.due and not now < join.due <= now + self.longest_wait
            return steps.on_deadline(self.service, row, route) if overdue else None

        async with self._lock(pair):
            await self._carry_out(pair, plan)

    async def submit(
        self, pair: str, name: str, decide: Decide, about: Envelope | None = None
    ) -> list[Envelope]:
        """Run a command that has no input in the log. What it raises reaches the caller.

        Once committed it has succeeded, even if its events must wait in the outbox. It runs
        in the newest turn and now, or in the turn and at the time of the event that it is `about`.
        """
        async with self._lock(pair):
            while True:
                row, now = await self._load(pair), datetime.now(UTC)
                if row.sealed:
                    raise PairSealed("this user is being erased or imported")
                turn, at = (about.turn, about.at) if about else (row.turn, now)
                occasion = Occasion(self.service.name, name, pair, turn, at, seed=uuid4())
                outside = LiveOutside(self.client, self.model, pair, at)
                step = Step(Change(row.turn, row.joins), (occasion, decide))
                try:
                    return await self._take(row, step, outside)
                except Outdated:
                    continue
                except DATABASE_ERRORS:
                    self.vitals.failed()
                    raise

    def view(self, pair: str, at: datetime) -> View[Any, Any]:
        async def state() -> Any:
            return self._state(await ledger.load(self.database, pair))

        return View(pair, at, self.database, self.tuning, state, self.client)

    def deadline(self, route: Route) -> timedelta:
        waits = route.model_calls * self.settings.model_timeout if self.settings.llm else 0
        return timedelta(seconds=(route.within or 0) * self.settings.deadline_factor + waits)

    @property
    def longest_wait(self) -> timedelta:
        """A deadline that is further off than this was set by a clock that ran ahead."""
        return CLOCK_SLACK + max(map(self.deadline, self.service.joins.values()))

    def _lock(self, pair: str) -> AbstractAsyncContextManager[None]:
        return self._locks.setdefault(pair, asyncio.Lock())

    def _state(self, row: PairRow) -> Any:
        kind = self.service.state
        return kind.model_validate_json(row.state) if row.state else kind()

    async def _carry_out(self, pair: str, plan: Plan, envelope: Envelope | None = None) -> None:
        while (step := await self._next_step(pair, plan, envelope)) and step.preliminary:
            pass

    async def _next_step(self, pair: str, plan: Plan, envelope: Envelope | None) -> Step | None:
        """Take the step that the pair's row calls for, deciding again until it commits."""
        outside: LiveOutside | None = None
        faults: list[Exception] = []
        guess = self._recent.guess(envelope) if envelope else None
        while True:
            row, guess = guess or await self._load(pair, envelope), None
            if (step := plan(row)) is None:
                await self.outbox.publish(row)
                return None
            try:
                if step.run is None:
                    await ledger.commit(self.database, row, step.change)
                    await self._publish(row, step.change)
                    return step
                occasion = step.run[0]
                outside = LiveOutside(self.client, self.model, pair, occasion.at, outside)
                with bound_contextvars(service=occasion.service, pair=pair, turn=occasion.turn):
                    if len(faults) == ATTEMPTS:
                        failed = None if step.preliminary else envelope
                        step = await self._give_up(step, occasion, failed, faults[-1])
                    await self._take(row, step, outside)
                    return step
            except Outdated:
                continue
            except Unavailable:
                raise
            except Exception as fault:
                if len(faults) == ATTEMPTS:
                    raise
                faults.append(fault)
                self.vitals.failed()

    async def _load(self, pair: str, envelope: Envelope | None = None) -> PairRow:
        row = await ledger.load(self.database, pair, envelope)
        self._recent.loaded(row)
        return row

    async def _publish(self, row: PairRow, change: Change) -> None:
        try:
            await self.outbox.publish(row, change.letters)
        except Unavailable as outage:
            self._recent.drop(row.pair)
            # An input is delivered again and retries. Anything else is left to the sweeper.
            if change.received:
                raise
            log.warning("events wait in the outbox", service=self.service.name, cause=str(outage))
        else:
            self._recent.committed(row, change)

    async def _give_up(
        self, step: Step, occasion: Occasion, envelope: Envelope | None, fault: Exception
    ) -> Step:
        """Set the input aside, so that the pair's later events are not held up."""
        log_fault(f"{occasion.handler} keeps failing; its input is a dead letter", fault)
        error = describe(fault)
        if envelope:
            named = envelope.model_dump(include={"id", "pair", "turn", "type"})
            letter = DeadLetter(**named, error=error, buried=datetime.now(UTC))
            await dead_letters.bury(self.database, letter)

        async def report(_: Context[Any, Any]) -> Result:
            input_id: UUID = envelope.id if envelope else occasion.seed
            input_type = envelope.type if envelope else "deadline"
            return [DeadLettered(input_id=input_id, input_type=input_type, error=error)]

        change = steps.after_failure(step, occasion, datetime.now(UTC))
        return replace(step, change=change, run=(occasion, report))

    async def _take(self, row: PairRow, step: Step, outside: Outside) -> list[Envelope]:
        assert step.run is not None
        occasion, decide = step.run
        state, started = self._state(row), time.perf_counter()
        unit = UnitOfWork(self.database, self.service.store, row)
        async with unit:
            ctx = Context(occasion, state, self.tuning, unit, outside)
            envelopes = ctx.result(await decide(ctx))
            evolved = self.service.fold(state, envelopes)
            change = replace(
                self._with_expected(step.change, ctx),
                state=None if evolved is state else evolved.model_dump_json(),
                letters=tuple(map(self.outbox.letter, envelopes)),
            )
            await unit.commit(change, envelopes[ctx.applied :])
        await self._publish(row, change)
        seconds = time.perf_counter() - started
        self.vitals.ran(occasion.handler, seconds, envelopes[0].trace)
        if self._observer:
            self._observer(envelopes, seconds)
        return envelopes

    def _with_expected(self, change: Change, ctx: Context[Any, Any]) -> Change:
        for handler, turn, at in ctx.expected:
            if turn >= change.turn:
                route = self.service.joins[handler.__name__]
                due = datetime.now(UTC) + self.deadline(route)
                change = replace(
                    change, turn=turn, joins=change.joins.opened(route.name, turn, at, due)
                )
        return change
