"""A gateway under its own database role has `compact --watch` export and erase for it.

The gateway sends an order, and is told a subject for it. There it asks for one part after
another, so no part is lost unnoticed, and each side learns soon that the other has gone.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import IO, Literal

import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from pydantic import ValidationError

from novaberg.errors import as_line, expected_errors
from novaberg_contracts import Value, subjects
from novaberg_gateway.door import Door
from novaberg_gateway.host import Busy
from novaberg_mesh import Client, Unavailable
from novaberg_mesh.watching.logs import log_fault

PART_BYTES = 1 << 18
POLL_SECONDS = 1.0
"""While the work goes on, a request gets an empty part after this long."""
SILENCE_SECONDS = 30.0

_STATE = "Novaberg-State"
_State = Literal["taken", "busy", "part", "done", "failed"]


class Order(Value):
    action: Literal["export", "erase"]
    user: str


async def carry_out(door: Door, order: Order, file: IO[bytes]) -> None:
    """For a process that reaches all tables. Raises `Unavailable` with the cause."""
    # Here, as it loads every service's code, which a lone gateway can do without.
    from novaberg.history.upkeep import erase_user, export_user

    try:
        if order.action == "erase":
            await erase_user(door, order.user)
        else:
            await export_user(door, order.user, lambda line: file.write(f"{line}\n".encode()))
    except expected_errors() as error:
        raise Unavailable(as_line(error)) from error


async def is_offered(client: Client) -> bool:
    try:
        await _ask(client, subjects.ACCOUNT_OFFER)
    except Unavailable:
        return False
    return True


async def delegate(client: Client, order: Order, file: IO[bytes]) -> None:
    """As `carry_out`, in the process that takes orders."""
    _, subject = await _ask(client, subjects.ACCOUNT_ORDERS, order.model_dump_json().encode())
    state: str = "part"
    while state == "part":
        state, part = await _ask(client, subject.decode())
        file.write(part)


async def _ask(client: Client, subject: str, body: bytes = b"") -> tuple[str, bytes]:
    try:
        reply = await client.nats.request(subject, body, SILENCE_SECONDS)
    except nats.errors.Error as error:
        raise Unavailable("`novaberg compact --watch` does not answer") from error
    state = (reply.headers or {}).get(_STATE, "")
    if state == "busy":
        raise Busy
    if state == "failed":
        raise Unavailable(reply.data.decode())
    return state, reply.data


@asynccontextmanager
async def taking_orders(door: Door) -> AsyncIterator[None]:
    """One at a time, as each keeps several of the few connections to Postgres."""
    client, alone = door.mesh.client, asyncio.Lock()
    jobs: set[asyncio.Task[None]] = set()

    async def offer(request: Msg) -> None:
        await _answer(client, request, "done")

    async def take(request: Msg) -> None:
        job = asyncio.create_task(_serve(door, request, alone))
        jobs.add(job)
        job.add_done_callback(jobs.discard)

    try:
        async with (
            client.listening(subjects.ACCOUNT_ORDERS, take, queue="compact"),
            client.listening(subjects.ACCOUNT_OFFER, offer, queue="compact"),
        ):
            # Once this is answered, NATS has both subscriptions. A flush can overtake them.
            await is_offered(client)
            yield
    finally:
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)


async def _serve(door: Door, request: Msg, alone: asyncio.Lock) -> None:
    client = door.mesh.client
    try:
        order = Order.model_validate_json(request.data)
    except ValidationError:
        return await _answer(client, request, "failed", b"the order is from another release")
    if alone.locked():
        return await _answer(client, request, "busy")
    async with alone:
        with tempfile.TemporaryFile() as file:
            polls = await client.nats.subscribe(client.nats.new_inbox())
            work = asyncio.create_task(_failure_of(door, order, file))
            try:
                await _answer(client, request, "taken", polls.subject.encode())
                with suppress(nats.errors.Error):
                    await _hand_over(client, polls, work, file)
                # An erasure that has begun is finished, even if the gateway has gone.
                await work
            finally:
                work.cancel()
                with suppress(nats.errors.Error):
                    await polls.unsubscribe()
    return None


async def _failure_of(door: Door, order: Order, file: IO[bytes]) -> str | None:
    try:
        await carry_out(door, order, file)
    except Unavailable as error:
        return str(error)
    except Exception as fault:
        log_fault(f"an order to {order.action} failed", fault)
        return "it failed; see the log of `novaberg compact --watch`"
    file.seek(0)
    return None


async def _hand_over(
    client: Client, polls: Subscription, work: asyncio.Task[str | None], file: IO[bytes]
) -> None:
    while True:
        poll = await polls.next_msg(SILENCE_SECONDS)
        await asyncio.wait([work], timeout=POLL_SECONDS)
        if not work.done():
            await _answer(client, poll, "part")
        elif (failure := work.result()) is not None:
            return await _answer(client, poll, "failed", failure.encode())
        elif part := file.read(PART_BYTES):
            await _answer(client, poll, "part", part)
        else:
            return await _answer(client, poll, "done")


async def _answer(client: Client, request: Msg, state: _State, body: bytes = b"") -> None:
    """The gateway notices an answer that is lost."""
    with suppress(nats.errors.Error):
        await client.nats.publish(request.reply, body, headers={_STATE: state})
