"""Erases from the log what was forgotten, and then from Postgres's files."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from novaberg.errors import CommandError
from novaberg.history import locks
from novaberg.history.condensing import condense
from novaberg.history.processors import published
from novaberg.history.scrubbing import scrub
from novaberg.session import load_services
from novaberg_contracts import Event, subjects
from novaberg_contracts.forgetting import Forgotten, InputsEmptied
from novaberg_gateway.door import Door
from novaberg_gateway.service import GatewayContext
from novaberg_gateway.store import erasures
from novaberg_gateway.store.erasures import Erasure
from novaberg_gateway.store.forgetting import to_empty, withheld_with_words
from novaberg_gateway.store.holds import held
from novaberg_mesh.history.archive import Archive
from novaberg_mesh.history.compaction import Compaction, Mover
from novaberg_mesh.history.records import UnreadableLog, decoded, last_seq, records
from novaberg_mesh.storage import ledger
from novaberg_mesh.watching.health import consumer_lag

ATTEMPTS = 3
"""A late event can have further ones follow it while it is erased."""


async def erase_forgotten(door: Door, grace: timedelta = timedelta(0)) -> int:
    """Take the words out of the log. Returns how many events were removed.

    This leaves for the next time what was forgotten in a turn that is still open, or within the
    `grace`, as her confirmation may not have been fetched yet.
    """
    await _begin(door, grace)
    removed, faults = 0, []
    for erasure in (await erasures.unfinished(door.db)).values():
        try:
            removed += await _carry_on(door, erasure.pair) if erasure.stage != "files" else 0
        except UnreadableLog as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    return removed


async def erase_confirmed(door: Door) -> int:
    """As `erase_forgotten`, and it waits for the turns in which she may have confirmed one."""
    removed = await erase_forgotten(door)
    if pairs := [
        e.pair for e in (await erasures.unfinished(door.db)).values() if e.stage == "archive"
    ]:
        if not await door.mesh.client.is_ready("gateway"):
            raise CommandError("A forgetting was interrupted. Run `novaberg compact` to finish it.")
        async with held(door.gateway, pairs):
            removed += await erase_forgotten(door)
    return removed


@asynccontextmanager
async def without_forgotten(door: Door) -> AsyncIterator[None]:
    """For a command that reads the log."""
    await erase_confirmed(door)
    async with locks.reading(door):
        yield


async def begin_old_erasures(door: Door) -> int:
    """Format 1 only hid what was forgotten. Returns for how many pairs that must go on for now."""
    waiting = 0
    for pair, turn in (await withheld_with_words(door.db)).items():
        if await _last_needed_turn(door, pair):
            waiting += 1
        elif not await _is_recent(door, pair, turn):
            await erasures.begin(door.db, pair, turn)
    return waiting


async def waits_for_services(door: Door) -> bool:
    """Whether a service has events to handle or old messages to read before an erasure can end."""
    await _begin(door, timedelta(0))
    unread = await begin_old_erasures(door)
    is_behind = any((await consumer_lag(door.mesh.client)).values())
    return bool(unread or (is_behind and await erasures.unfinished(door.db)))


async def scrub_files(door: Door) -> int:
    """Returns how many erasures that finished."""
    due = [each for each in (await erasures.unfinished(door.db)).values() if each.stage == "files"]
    if not (due and await scrub(door)):
        return 0
    for erasure in due:
        await erasures.finish(door.db, erasure)
    return len(due)


async def _begin(door: Door, grace: timedelta) -> None:
    client, now = door.mesh.client, datetime.now(UTC)
    subject = subjects.event("*", Forgotten.event_type)
    requests = [each async for each in records(client, subject, 0, await last_seq(client))]
    if not requests:
        return
    async with locks.reading(door):
        for record in (each for each in requests if not now - grace < each.stored <= now):
            pair = subjects.pair_of(record.subject)
            if not (await Archive.of(client, pair)).checkpoint.covers(record):
                turn = decoded(record.body, f"event {record.seq} of the log").turn
                await erasures.begin(door.db, pair, turn)


async def _carry_on(door: Door, pair: str) -> int:
    removed = 0
    async with locks.rewriting(door) as require_lock:
        for _ in range(ATTEMPTS):
            erasure = (await erasures.unfinished(door.db)).get(pair)
            if erasure is None or erasure.stage == "files" or not await _is_ripe(door, erasure):
                break
            is_new = erasure.stage == "archive"
            if is_new:
                await _empty_inputs(door, erasure)
            mover = await Mover.of(await published(door.mesh), condense)
            compaction = await Compaction.begin(mover, pair, require_lock)
            if not (is_new or compaction.holds_turns_through(erasure.turn)):
                await erasures.advance(door.db, erasure, "files")
            elif await compaction.erase_forgotten(erasure.turn, again=is_new):
                await compaction.sweep()
                await erasures.advance(door.db, erasure, "stream")
            removed += compaction.removed
    return removed


async def _is_ripe(door: Door, erasure: Erasure) -> bool:
    """Its turn has settled, and the pair is not in the middle of an import."""
    queue = await door.gateway.view(erasure.pair, datetime.now(UTC)).state()
    return queue.settled >= erasure.turn and not (await ledger.load(door.db, erasure.pair)).sealed


async def _empty_inputs(door: Door, erasure: Erasure) -> None:
    needed = await _last_needed_turn(door, erasure.pair)
    if turns := await to_empty(door.db, erasure.pair, needed, erasure.turn):

        async def empty(_: GatewayContext) -> Sequence[Event]:
            return [InputsEmptied(turns=turns)]

        await door.gateway.submit(erasure.pair, "empty_inputs", empty)


async def _last_needed_turn(door: Door, pair: str) -> int:
    """While passages are cut from old messages, the requests among those say what to leave out."""
    # Here, as it loads the encoder's libraries, which `trace` and `measure` can do without.
    from novaberg_gedaechtnis.store.told import unread_turns

    memory = door.mesh.processor(*load_services(["gedaechtnis"]))
    if not (unread := await unread_turns(memory.database, pair, 1)):
        return 0
    return max([*unread, *(await memory.view(pair, datetime.now(UTC)).state()).requests])


async def _is_recent(door: Door, pair: str, turn: int) -> bool:
    """Whether the turn's own `Forgotten` is still to begin the erasure."""
    client, subject = door.mesh.client, subjects.event(pair, Forgotten.event_type)
    found = [each async for each in records(client, subject, 0, await last_seq(client))]
    return any(decoded(each.body, f"event {each.seq} of the log").turn >= turn for each in found)
