"""Pushes each reminder at least once, beside the turns."""

import asyncio
from datetime import timedelta

import httpx

from novaberg_gateway.domain.tuning import Tuning
from novaberg_gateway.push import queue
from novaberg_gateway.push.message import Push, request_for
from novaberg_gateway.push.network import NotPublic, pin
from novaberg_mesh import Db, Processor
from novaberg_mesh.watching.logs import log

POLL_SECONDS = 1.0
AT_ONCE = 20
TIMEOUT = timedelta(seconds=10)
LONGEST_PAUSE = timedelta(minutes=5)


async def push_reminders(gateway: Processor) -> None:
    db, tuning = gateway.database, gateway.tuning
    async with asyncio.TaskGroup() as sending:
        while True:
            if given_up := await queue.collect(db, timedelta(hours=tuning.push_hours)):
                log.error("reminders never reached their push address", count=given_up)
            for push in await queue.claim(db, 3 * TIMEOUT, AT_ONCE):
                sending.create_task(_deliver(db, push, tuning))
            await asyncio.sleep(POLL_SECONDS)


def pause_after(attempts: int, tuning: Tuning) -> timedelta:
    seconds = tuning.push_retry_seconds * 2 ** min(attempts - 1, 16)
    return min(timedelta(seconds=seconds), LONGEST_PAUSE)


async def _deliver(db: Db, push: Push, tuning: Tuning) -> None:
    cause = await failure_of(push)
    if cause:
        log.warning("a push failed", pair=push.pair, attempts=push.attempts, cause=cause)
    await queue.finish(db, push, pause_after(push.attempts, tuning) if cause else None)


async def failure_of(push: Push) -> str | None:
    """Send it, and name what went wrong without the address, which is a secret."""
    # Loading the certificates would stall the turns.
    client = await asyncio.to_thread(httpx.AsyncClient, timeout=None, trust_env=False)
    try:
        async with client, asyncio.timeout(TIMEOUT.total_seconds()):
            request = request_for(push)
            if push.public_only:
                await pin(request)
            response = await client.send(request, stream=True)
            await response.aclose()
    except (httpx.HTTPError, OSError, NotPublic) as error:
        return type(error).__name__
    return None if response.is_success else f"HTTP {response.status_code}"
