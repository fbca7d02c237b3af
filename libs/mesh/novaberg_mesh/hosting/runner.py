"""Starts and stops services in this process."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from typing import Any

import nats.errors
from faststream.nats import NatsBroker
from nats.aio.client import Client as Nats
from nats.js.api import DiscardPolicy, StreamConfig
from nats.js.errors import NotFoundError

from novaberg_contracts import subjects
from novaberg_mesh.client import Client
from novaberg_mesh.errors import CannotStart, DatabaseDown, Unavailable
from novaberg_mesh.handling.processor import Observer, Processor
from novaberg_mesh.hosting.revival import revive_consumers
from novaberg_mesh.hosting.subscribers import subscribe
from novaberg_mesh.hosting.sweeper import expire_copies, expire_joins, flush_outboxes
from novaberg_mesh.service import Service, Task
from novaberg_mesh.settings import Settings
from novaberg_mesh.storage.consumers import remove_consumer
from novaberg_mesh.storage.outbox import Outbox
from novaberg_mesh.storage.schema import migrate
from novaberg_mesh.watching.logs import configure_logs, log, log_fault
from novaberg_models.chat import ModelClient

CONNECT_TIMEOUT = 10.0
START_PATIENCE = 20.0
"""Long enough for Postgres to restart, or for a NATS cluster to elect a leader."""
WARNING_INTERVAL = 60.0

# A wrong password, and a database that does not exist.
_WRONG_URL = ("28", "3D")


class _ServerAway(CannotStart):
    """The same start may work in a moment."""


class Mesh:
    """This process's share of the mesh."""

    def __init__(self, settings: Settings, connection: Nats, resources: AsyncExitStack) -> None:
        self.settings = settings
        self.client = Client(connection, settings.query_timeout)
        self.model = ModelClient(model) if (model := settings.language_model) else None
        self._resources = resources
        self._processors: dict[str, Processor] = {}
        self._tracing = _tracing(settings.otlp_endpoint, resources)
        if self.model:
            resources.push_async_callback(self.model.aclose)

    def processor(self, service: Service[Any, Any]) -> Processor:
        """The service's processor. It takes commands whether or not the service runs here."""
        if service.name not in self._processors:
            processor = Processor(service, self.settings, self.client, self.model, self._tracing)
            self._resources.push_async_callback(processor.database.close)
            self._resources.push_async_callback(_tidy, processor)
            self._processors[service.name] = processor
        return self._processors[service.name]


@asynccontextmanager
async def run_services(
    services: Iterable[Service[Any, Any]], settings: Settings
) -> AsyncIterator[Mesh]:
    """Migrate and run the services until the block ends. With none, this only connects."""
    configure_logs(settings.log_level)
    services, give_up = list(services), time.monotonic() + START_PATIENCE
    async with AsyncExitStack() as stack:
        while True:
            try:
                mesh = await stack.enter_async_context(_running(services, settings))
                break
            except _ServerAway as outage:
                if not services or time.monotonic() >= give_up:
                    raise
                log.warning("the start must wait", cause=str(outage))
                await asyncio.sleep(START_PATIENCE / 10)
        yield mesh


@asynccontextmanager
async def _running(services: list[Service[Any, Any]], settings: Settings) -> AsyncIterator[Mesh]:
    broker = NatsBroker(
        settings.nats_url.split(","),
        max_reconnect_attempts=-1,
        reconnect_time_wait=1,
        error_cb=_log_broker_error,
        graceful_timeout=2.0,
        apply_types=False,
        serializer=None,
        logger=None,
    )
    async with AsyncExitStack() as connections, AsyncExitStack() as work:
        connection = await _connect(broker)
        connections.push_async_callback(_close, connection)
        mesh = Mesh(settings, connection, connections)
        processors = {service: mesh.processor(service) for service in services}
        await _prepare(mesh, list(processors.values()))
        for processor in processors.values():
            subscribe(broker, processor)
        work.push_async_callback(_stop, broker)
        with _jetstream_answering():
            await broker.start()
        clustered = [revive_consumers] if settings.stream_replicas > 1 else []
        for service, processor in processors.items():
            joins = [expire_joins] if service.joins else []
            for task in (flush_outboxes, expire_copies, *joins, *clustered, *service.tasks):
                work.push_async_callback(
                    _cancel, asyncio.create_task(_keep_running(task, processor))
                )
        yield mesh


def _tracing(endpoint: str | None, resources: AsyncExitStack) -> Observer | None:
    if not endpoint:
        return None
    from novaberg_mesh.watching.spans import Spans

    spans = Spans(endpoint)
    resources.push_async_callback(asyncio.to_thread, spans.close)
    return spans.record


async def _connect(broker: NatsBroker) -> Nats:
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            return await broker.connect()
    except (TimeoutError, OSError, nats.errors.Error) as error:
        raise CannotStart("NATS does not answer; start it, or correct NOVABERG_NATS_URL") from error


async def _prepare(mesh: Mesh, processors: list[Processor]) -> None:
    for name, subject in subjects.STREAMS.items():
        with _jetstream_answering():
            await _ensure_stream(mesh.client, name, subject, mesh.settings.stream_replicas)
    for processor in processors:
        try:
            await migrate(processor.database, processor.service.store)
        except DatabaseDown as error:
            refusal = getattr(error.__cause__, "orig", error.__cause__)
            is_wrong = str(getattr(refusal, "sqlstate", "")).startswith(_WRONG_URL)
            failure = CannotStart if is_wrong else _ServerAway
            raise failure(f"{error}; start it, or correct NOVABERG_DATABASE_URL") from error
        service = processor.service
        for event in service.retired:
            with _jetstream_answering():
                await remove_consumer(
                    mesh.client, subjects.consumer(service.name, event.event_type)
                )
    # If this fails, each outbox tries again before it publishes.
    with suppress(Unavailable):
        await Outbox.restore(*(processor.outbox for processor in processors))
    for processor in processors:
        if processor.service.warm_up:
            await asyncio.to_thread(processor.service.warm_up)


async def _ensure_stream(client: Client, name: str, subject: str, replicas: int) -> None:
    try:
        await client.jetstream.stream_info(name)
    except NotFoundError:
        # A full log must refuse new events, never drop old ones.
        config = StreamConfig(
            name=name,
            subjects=[subject],
            discard=DiscardPolicy.NEW,
            num_replicas=replicas,
            duplicate_window=120,
        )
        await client.jetstream.add_stream(config)


@contextmanager
def _jetstream_answering() -> Iterator[None]:
    try:
        yield
    except (nats.errors.Error, TimeoutError) as error:
        raise _ServerAway(f"JetStream does not answer ({error}); start NATS with -js") from error


async def _keep_running(task: Task, processor: Processor) -> None:
    quiet_until = 0.0
    while True:
        try:
            await task(processor)
        except* Unavailable as outage:
            # An outage can last for hours, and the logs may lie on the disk that is full.
            if time.monotonic() >= quiet_until:
                quiet_until = time.monotonic() + WARNING_INTERVAL
                cause, service = str(outage.exceptions[0]), processor.service.name
                log.warning(f"{task.__name__} must wait", service=service, cause=cause)
        except* Exception as faults:
            log_fault(f"{task.__name__} of {processor.service.name} failed", faults.exceptions[0])
        await asyncio.sleep(1)


async def _tidy(processor: Processor) -> None:
    with suppress(Unavailable):
        await processor.outbox.tidy()


async def _cancel(task: asyncio.Task[None]) -> None:
    # On Python 3.11, a NATS request swallows a cancellation that comes together with its answer.
    while task.cancel():
        await asyncio.wait([task], timeout=1)


async def _close(connection: Nats) -> None:
    # While it reconnects, nats-py tries to send what waits through the socket that it has lost.
    with suppress(OSError):
        await connection.close()


async def _stop(broker: NatsBroker) -> None:
    try:
        await broker.stop()
    except nats.errors.Error as error:
        log.warning("NATS was gone before the services stopped", cause=str(error))


async def _log_broker_error(error: Exception) -> None:
    log.warning("the connection to NATS failed", cause=type(error).__name__)
