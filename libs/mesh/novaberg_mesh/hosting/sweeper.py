"""The work that no event triggers: joins past their deadline, and stranded outboxes."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.storage import ledger

INTERVAL = 1.0
STRANDED_AFTER = timedelta(seconds=3)
EXPIRY_INTERVAL = 30.0


async def flush_outboxes(processor: Processor) -> None:
    """Publish what a crash or an outage left behind, first at start-up."""
    age = timedelta(0)
    while True:
        await processor.outbox.flush_all(age)
        age = STRANDED_AFTER
        await asyncio.sleep(age.total_seconds())


async def expire_copies(processor: Processor) -> None:
    while True:
        await processor.outbox.expire_copies()
        await asyncio.sleep(EXPIRY_INTERVAL)


async def expire_joins(processor: Processor) -> None:
    """Run overdue joins.

    An outage ends this task, and it is started anew. Each join then gets its whole deadline
    once more, as the events that it waits for were held up too.
    """
    since = time.monotonic()
    running: dict[tuple[str, str], asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as group:
        while True:
            await asyncio.sleep(INTERVAL)
            await processor.outbox.require_log()
            now, waited = datetime.now(UTC), timedelta(seconds=time.monotonic() - since)
            running = {key: task for key, task in running.items() if not task.done()}
            for pair in await ledger.due_pairs(processor.database, now, processor.longest_wait):
                for name, route in processor.service.joins.items():
                    if waited >= processor.deadline(route) and (pair, name) not in running:
                        running[pair, name] = group.create_task(processor.expire(pair, route))
