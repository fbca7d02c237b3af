"""Sends a calendar file through the log, as edits that each fit one message."""

import asyncio
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from novaberg_contracts.gateway import Edit
from novaberg_contracts.timeline import Entry, Imported, ReadWritten
from novaberg_gateway.domain.lines import entry_line
from novaberg_gateway.door import Door
from novaberg_gateway.ical.identity import uid_of
from novaberg_gateway.ical.reading import CalendarFile, read_calendar
from novaberg_gateway.ical.result import ImportResult, Line, Remark
from novaberg_gateway.store.addresses import Address
from novaberg_mesh import Unavailable

PART_BYTES = 300_000
"""Well under the 1 MiB of a NATS message, as the turn's events add to it."""


async def import_calendar(door: Door, user: str, character: str, data: bytes) -> ImportResult:
    """The whole file is read before anything is written. Messages can come between its parts."""
    zone = (await door.whereabouts(user, character)).zone
    file = await asyncio.to_thread(read_calendar, data, zone, datetime.now(UTC).year)
    address = await door.address(user, character)
    written: list[Entry] = []
    for part in parts(file.items()):
        try:
            written += await _write(door, address, part)
        except Unavailable as error:
            raise Unavailable(
                f"the import is incomplete ({error}), and reading the file again completes it"
            ) from error
    return result_of(file, written, zone)


def parts(items: Iterable[Imported]) -> Iterator[tuple[Imported, ...]]:
    part: list[Imported] = []
    size = 0
    for item in items:
        part.append(item)
        size += len(item.model_dump_json().encode())
        if size >= PART_BYTES:
            yield tuple(part)
            part, size = [], 0
    if part:
        yield tuple(part)


def result_of(file: CalendarFile, written: list[Entry], zone: str) -> ImportResult:
    def lines(entries: Iterable[Entry]) -> tuple[Line, ...]:
        return tuple(
            Line(uid=uid_of(entry), title=entry.titel, start=entry_line(entry, zone).start)
            for entry in sorted(entries, key=lambda entry: entry.zeit.start)
        )

    touched = {entry.id for entry in written}
    untouched = [entry for entry in file.entries if entry.id not in touched]
    cancelled = [
        Remark(uid=uid_of(entry), title=entry.titel, code="cancelled", reason="it is cancelled")
        for entry in untouched
        if entry.zustand != "aktiv"
    ]
    active = [entry for entry in written if entry.zustand == "aktiv"]
    return ImportResult(
        added=lines(entry for entry in active if entry.version == 1),
        changed=lines(entry for entry in active if entry.version > 1),
        removed=lines(entry for entry in written if entry.zustand != "aktiv"),
        unchanged=len(untouched) - len(cancelled),
        skipped=(*file.skipped, *cancelled),
        adjusted=tuple(file.adjusted),
    )


async def _write(door: Door, address: Address, part: tuple[Imported, ...]) -> tuple[Entry, ...]:
    turn = await door.settled(address, await door.send(address, Edit(kalender=part)))
    if failed := {"timeline", "sachlage"}.intersection(turn.failed or ()):
        raise Unavailable(f"no answer from {', '.join(sorted(failed))}")
    return (await door.mesh.client.ask(address.pair, turn.at, ReadWritten(turn=turn.turn))).entries
