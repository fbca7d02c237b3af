"""All pruning and erasing: at once for `compact`, and now and then beside `up`."""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from novaberg.delegation import taking_orders
from novaberg.history import locks
from novaberg.history.condensing import condense
from novaberg.history.erasing import (
    begin_old_erasures,
    erase_confirmed,
    erase_forgotten,
    scrub_files,
)
from novaberg.history.processors import published
from novaberg.history.progress import Bars, no_bars
from novaberg.history.scrubbing import scrub
from novaberg.session import Work
from novaberg_contracts import subjects
from novaberg_gateway.door import Door
from novaberg_gateway.store import erasures
from novaberg_gateway.store.addresses import addresses_of
from novaberg_mesh import Mesh, Unavailable
from novaberg_mesh.history import archive
from novaberg_mesh.history.compaction import Compaction, Mover
from novaberg_mesh.history.records import UnreadableLog, next_record
from novaberg_mesh.storage import inbox, ledger
from novaberg_mesh.watching.logs import log, log_fault

ROUND_SECONDS = 20.0
EXPIRY_SECONDS = 3600.0
SCRUB_SECONDS = 900.0
"""At least this long between two rewrites of the tables, for which all turns wait."""
GRACE = timedelta(seconds=10)
"""The route that made an edit reads its outcome from the working events."""


@dataclass(frozen=True)
class Compacted:
    removed: int
    """Events. What lasts of them is in the archive."""
    erased: int
    """Pairs whose forgotten words have left every file."""
    waiting: int
    """Pairs whose forgotten words have not."""


async def compact(door: Door, bars: Bars = no_bars) -> Compacted:
    await published(door.mesh)
    removed = await erase_confirmed(door)
    while (unread := await begin_old_erasures(door)) and await _is_reading(door.mesh):  # noqa: ASYNC110
        await asyncio.sleep(1)
    removed += await erase_confirmed(door)
    try:
        removed += await expire(door, timedelta(0), bars)
    finally:
        erased = await scrub_files(door)
    if removed and not erased:
        # For the room that the inboxes and outboxes have left.
        await scrub(door)
    return Compacted(removed, erased, unread + len(await erasures.unfinished(door.db)))


async def expire(door: Door, grace: timedelta, bars: Bars = no_bars) -> int:
    """Returns how many events were removed."""
    client, now = door.mesh.client, datetime.now(UTC)
    stored_by = await _stored_by(door.mesh, now, grace)
    everyone, progress = await published(door.mesh), bars("Compacting")
    mover, addresses = await Mover.of(everyone, condense), await addresses_of(door.db, None)
    removed, faults = 0, []
    for count, pair in enumerate((address.pair for address in addresses), start=1):
        oldest = await next_record(client, subjects.event(pair, ">"))
        if oldest and stored_by and not stored_by < oldest.stored <= now:
            try:
                removed += await _expire_pair(door, mover, pair, stored_by)
            except UnreadableLog as fault:
                faults.append(fault)
        progress(count / len(addresses))
    for processor in everyone:
        await inbox.prune(processor.database)
    if faults:
        raise faults[0]
    return removed


def compacting(work: Work[None]) -> Work[None]:
    """The work with compaction beside it, for the command that runs a folder's servers."""

    async def both(mesh: Mesh) -> None:
        door = Door(mesh)
        beside = asyncio.create_task(keep_compact(door))
        try:
            await work(mesh)
        finally:
            # On Python 3.11, a NATS request swallows a cancellation that comes with its answer.
            while beside.cancel():
                await asyncio.wait([beside], timeout=1)
        # Nobody knows when the folder is opened next.
        await erase_confirmed(door)
        await scrub_files(door)

    return both


async def watch(door: Door) -> None:
    """For servers of one's own, where this may be the only process that reaches all tables."""
    async with taking_orders(door):
        await keep_compact(door)


async def keep_compact(door: Door) -> None:
    next_expiry = next_scrub = 0.0
    is_waiting = False
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        try:
            if time.monotonic() >= next_expiry:
                next_expiry = time.monotonic() + EXPIRY_SECONDS
                if await begin_old_erasures(door):
                    next_expiry = time.monotonic() + SCRUB_SECONDS
                await expire(door, GRACE)
            await erase_forgotten(door, GRACE)
            if time.monotonic() >= next_scrub and await scrub_files(door):
                next_scrub = time.monotonic() + SCRUB_SECONDS
            is_waiting = False
        except Unavailable as outage:
            if not is_waiting:
                log.warning("compaction must wait", cause=str(outage))
            is_waiting, next_expiry = True, 0.0
        except UnreadableLog as error:
            log.warning("compaction must wait", cause=str(error))
        except Exception as fault:
            log_fault("compaction failed", fault)


async def _is_reading(mesh: Mesh) -> bool:
    """Whether the services run that cut passages from old messages."""
    return all([await mesh.client.is_ready(name) for name in ("gedaechtnis", "gateway", "fakten")])


async def _stored_by(mesh: Mesh, now: datetime, grace: timedelta) -> datetime | None:
    """What was stored by then has expired. None if nothing has."""
    if (days := mesh.settings.trace_days) == "unlimited":
        return None
    is_due = now - timedelta(days=days) >= await archive.begun(mesh.client)
    return now - max(timedelta(days=days), grace) if is_due or not days else None


async def _expire_pair(door: Door, mover: Mover, pair: str, stored_by: datetime) -> int:
    async with locks.rewriting(door) as require_lock:
        if (await ledger.load(door.db, pair)).sealed:
            return 0
        compaction = await Compaction.begin(mover, pair, require_lock)
        # A request that left the stream before its erasure has begun would never get one.
        if turn := compaction.last_forgetting(stored_by):
            await erasures.begin(door.db, pair, turn)
        await compaction.expire(stored_by)
        await compaction.sweep()
    return compaction.removed
