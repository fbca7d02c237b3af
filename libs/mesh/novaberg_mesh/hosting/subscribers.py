"""Connects a service to the broker: its durable consumers, its queries and its health."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from uuid import NAMESPACE_OID, uuid5

import nats.errors
from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker
from nats.aio.msg import Msg
from nats.js.api import ConsumerConfig, DeliverPolicy
from pydantic import ValidationError

from novaberg_contracts import Envelope, Query, Value, subjects
from novaberg_contracts.envelope import TOO_NEW
from novaberg_contracts.mesh import DeadLetter, DeadLetterRequest, MakeUpRequest
from novaberg_mesh.client import Request, Response
from novaberg_mesh.errors import Unavailable
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.hosting.making_up import make_up
from novaberg_mesh.storage import dead_letters
from novaberg_mesh.watching.health import check_health
from novaberg_mesh.watching.logs import describe, log, log_fault

ACK_WAIT = 4.0
"""Seconds of silence after which another replica gets the event."""
RETRY_DELAY = 1.0
WORKERS = 64


def subscribe(broker: NatsBroker, processor: Processor) -> None:
    service = processor.service
    # NATS 2.9 ignores several filters on one consumer, so each event type gets its own.
    for event in service.routes:
        name = subjects.consumer(service.name, event.event_type)
        _listen(
            broker,
            partial(_consume, processor),
            subject=subjects.event("*", event.event_type),
            queue=name,
            stream=JStream(subjects.STREAM, declare=False),
            config=_consumer_config(name),
            ack_policy=AckPolicy.MANUAL,
        )
    for query in service.answerers:
        answer = partial(_answer, processor, query)
        _listen(broker, answer, subject=subjects.query(query.query_type), queue=service.name)
    _listen(broker, partial(_report_health, processor), subject=subjects.health(service.name))
    show = partial(_show_dead_letters, processor)
    _listen(broker, show, subject=subjects.dead_letters(service.name), queue=service.name)
    retry = partial(_make_up, processor)
    _listen(broker, retry, subject=subjects.make_up(service.name), queue=service.name)


def _consumer_config(name: str) -> ConsumerConfig:
    # A consumer that a later release adds must not take the whole log for news. The start is a
    # round hour, so that replicas which create it at once ask for the same thing.
    start = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(hours=1)
    return ConsumerConfig(
        deliver_subject=subjects.delivery(name),
        ack_wait=ACK_WAIT,
        max_ack_pending=2 * WORKERS,
        deliver_policy=DeliverPolicy.BY_START_TIME,
        opt_start_time=start,
    )


def _listen(broker: NatsBroker, callback: Callable[[Msg], Awaitable[None]], **options: Any) -> None:
    async def undecoded(message: Any) -> Any:
        return message.raw_message

    async def handle(message: Msg) -> None:
        await callback(message)

    broker.subscriber(decoder=undecoded, no_reply=True, max_workers=WORKERS, **options)(handle)


async def _consume(processor: Processor, message: Msg) -> None:
    heartbeat = asyncio.create_task(_keep_alive(message))
    try:
        if message.metadata.num_delivered > 1:
            processor.vitals.redelivered()
        if subjects.IMPORTED not in (message.headers or {}):
            await _process(processor, message)
    except Unavailable as error:
        log.warning("an event must wait", service=processor.service.name, cause=str(error))
        await message.nak(delay=RETRY_DELAY)
    except Exception as error:
        log_fault(f"{processor.service.name} could not set an event aside", error)
        await message.nak(delay=30 * RETRY_DELAY)
    else:
        await message.ack()
    finally:
        heartbeat.cancel()


async def _process(processor: Processor, message: Msg) -> None:
    try:
        envelope = Envelope.decode(message.data)
        if subjects.event(envelope.pair, envelope.type) != message.subject:
            raise ValueError("the subject names another pair or type")
    except ValueError as error:
        if isinstance(error, ValidationError) and error.errors()[0]["type"] == TOO_NEW:
            raise Unavailable("the event is from a newer release") from None
        log_fault(f"{processor.service.name} got an unreadable event; it is a dead letter", error)
        processor.vitals.failed()
        letter = DeadLetter(
            id=uuid5(NAMESPACE_OID, message.data.hex()),
            pair=subjects.pair_of(message.subject),
            error=describe(error),
            buried=datetime.now(UTC),
        )
        await dead_letters.bury(processor.database, letter)
    else:
        await processor.receive(envelope)


async def _keep_alive(message: Msg) -> None:
    while True:
        await asyncio.sleep(ACK_WAIT / 3)
        with contextlib.suppress(nats.errors.Error):
            await message.in_progress()


async def _answer(processor: Processor, kind: type[Query[Any]], message: Msg) -> None:
    async def answer() -> Value:
        started, request = time.perf_counter(), Request.model_validate_json(message.data)
        view = processor.view(request.pair, request.at)
        found = await processor.service.answerers[kind](kind.model_validate(request.query), view)
        processor.vitals.ran(kind.query_type, time.perf_counter() - started)
        return found

    await _respond(processor, message, kind.query_type, answer())


async def _show_dead_letters(processor: Processor, message: Msg) -> None:
    request = DeadLetterRequest.model_validate_json(message.data)
    answer = dead_letters.answer(processor.database, request)
    await _respond(processor, message, "reading the dead letters", answer)


async def _make_up(processor: Processor, message: Msg) -> None:
    request = MakeUpRequest.model_validate_json(message.data)
    await _respond(processor, message, "retrying a dead letter", make_up(processor, request))


async def _respond(processor: Processor, message: Msg, what: str, answer: Awaitable[Value]) -> None:
    try:
        await message.respond(Response(answer=await answer).model_dump_json().encode())
    except Exception as error:
        log_fault(f"{what} failed", error)
        processor.vitals.failed()
        cause = str(error) if isinstance(error, Unavailable) else describe(error)
        await message.respond(Response(error=cause).model_dump_json().encode())


async def _report_health(processor: Processor, message: Msg) -> None:
    await message.respond((await check_health(processor)).model_dump_json().encode())
