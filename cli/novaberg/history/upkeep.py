"""Rebuild, export, import and erase. Each holds the pairs concerned, and can be run again."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from novaberg.errors import CommandError
from novaberg.history import locks
from novaberg.history.archive import Archive, Writer
from novaberg.history.erasing import erase_forgotten, scrub_files
from novaberg.history.news import news_in
from novaberg.history.processors import published
from novaberg.history.progress import Bars, no_bars
from novaberg_contracts import subjects
from novaberg_contracts.gateway import PairOpened
from novaberg_gateway.door import Door
from novaberg_gateway.store import erasures
from novaberg_gateway.store.addresses import addresses_of, new_pair
from novaberg_gateway.store.holds import held
from novaberg_mesh import Processor
from novaberg_mesh.history.erasure import erase, lift_tombstones
from novaberg_mesh.history.reading import LogReader
from novaberg_mesh.history.rebuild import Rebuilt, rebuild
from novaberg_mesh.history.records import decoded, last_seq, records
from novaberg_mesh.storage import ledger


@asynccontextmanager
async def _quiet(door: Door, pairs: Sequence[str] | None) -> AsyncIterator[list[Processor]]:
    """No turn of the pairs is open, all their events are in the log, and none is compacted."""
    async with held(door.gateway, pairs), locks.reading(door):
        yield await published(door.mesh)


async def _pairs_of(door: Door, user: str) -> list[str]:
    return [address.pair for address in await addresses_of(door.db, user)]


async def rebuild_all(
    door: Door, *, check: bool, drop: bool = False, bars: Bars = no_bars
) -> list[Rebuilt]:
    """Unless it may `drop` rows, it changes no service if the log lacks a row of any."""

    async def each_of(chosen: Sequence[Processor], *, check: bool) -> list[Rebuilt]:
        runs = [
            asyncio.create_task(rebuild(p, check=check, progress=bars(p.service.name)))
            for p in chosen
        ]
        # If one fails, the hold must still outlast the others.
        await asyncio.gather(*runs, return_exceptions=True)
        return [run.result() for run in runs]

    async with _quiet(door, None) as everyone:
        results = await each_of(everyone, check=check or not drop)
        if not (check or drop or any(result.dropped for result in results)):
            differing = {result.service for result in results if result.differences}
            await each_of([p for p in everyone if p.service.name in differing], check=False)
    return results


async def export_user(
    door: Door, user: str, write: Callable[[str], object], bars: Bars = no_bars
) -> int:
    user = await door.accounts.existing(user)
    pairs, writer = await _pairs_of(door, user), Writer()
    async with held(door.gateway, pairs):
        await published(door.mesh)
        await erase_forgotten(door)
        async with locks.reading(door):
            write(writer.header(user))
            with LogReader(door.mesh.client, pairs=pairs) as log:
                async for envelope in log.events(bars("Exporting")):
                    write(writer.event(envelope))
    write(writer.end())
    return writer.events


async def import_user(door: Door, archive: Archive, bars: Bars = no_bars) -> int:
    """Returns how many events were new."""
    client, pairs = door.mesh.client, list(archive.pairs.values())
    conflict = CommandError(
        f"The user {archive.user!r} has a different history here. Nothing was imported. "
        "Import into another data folder, or erase that user first."
    )
    for address in await addresses_of(door.db, archive.user):
        if archive.pairs.get(address.character, address.pair) != address.pair:
            raise conflict
    async with _quiet(door, pairs) as everyone:
        if (news := await news_in(archive, client)) is None:
            raise conflict
        await lift_tombstones(everyone, pairs)
        # Until all is projected, a message would start a second history. That outlasts a crash.
        salt = await door.accounts.ensure(archive.user)
        sealed = sorted({*pairs, *(new_pair(salt, name) for name in archive.pairs)})
        await ledger.seal(door.db, sealed)
        progress, new = bars("Importing"), 0
        for line, envelope in enumerate(archive.events(), start=1):
            if news.holds(line, envelope):
                subject = subjects.event(envelope.pair, envelope.type)
                await client.append_history(subject, envelope.encode())
                new += 1
            progress(line / archive.size)
        for processor in everyone:
            await rebuild(
                processor, check=False, pairs=pairs, progress=bars(processor.service.name)
            )
        await ledger.seal(door.db, sealed, sealed=False)
    return new


async def erase_user(door: Door, user: str, bars: Bars = no_bars) -> int:
    """Returns how many events were removed."""
    user = await door.accounts.existing(user)
    await door.accounts.revoke(user)
    pairs = sorted({*await _pairs_of(door, user), *await _opened_in_log(door, user)})
    async with _quiet(door, pairs) as everyone:
        removed = await erase(everyone, pairs, bars("Erasing"))
    for pair in pairs:
        await erasures.begin(door.db, pair, 0, "files")
    await door.accounts.remove(user)
    await scrub_files(door)
    if not (await erasures.unfinished(door.db)).keys().isdisjoint(pairs):
        raise CommandError(
            f"{user} is erased, but an open transaction keeps the deleted rows in Postgres's "
            "files. Run `novaberg compact` once it has ended."
        )
    return removed


async def _opened_in_log(door: Door, user: str) -> list[str]:
    """An interrupted import leaves pairs in the log that the gateway's tables lack."""
    client, subject = door.mesh.client, subjects.event("*", PairOpened.event_type)
    found = records(client, subject, 0, await last_seq(client))
    opened = [decoded(each.body, f"event {each.seq} of the log") async for each in found]
    return [e.pair for e in opened if isinstance(e.data, PairOpened) and e.data.user == user]
