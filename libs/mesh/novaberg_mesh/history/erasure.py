"""Removes pairs from the log and from every table. Each step can be run again."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import uuid4

import sqlalchemy as sa

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.mesh import Erased
from novaberg_mesh.client import Client
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.history import archive
from novaberg_mesh.history.reading import Progress, erased_pairs
from novaberg_mesh.history.records import erase_record, last_seq, merged
from novaberg_mesh.storage import ledger

_BLANK = sa.text("""
    UPDATE mesh_pairs SET turn = 0, pruned = 0, state = NULL, joins = NULL, due = NULL
    WHERE pair = ANY (:pairs)
""")
_LEDGERS = ("mesh_inbox", "mesh_outbox", "mesh_dead_letters")


async def erase(
    processors: Sequence[Processor], pairs: Sequence[str], progress: Progress | None = None
) -> int:
    """Returns how many events were removed. The last processor's tables are emptied last."""
    client = processors[0].client
    for pair in set(pairs) - await erased_pairs(client):
        letter = ledger.Letter.of(_tombstone(pair))
        await client.append(letter.subject, str(letter.id), letter.body)
    for processor in processors:
        async with processor.database.transaction() as db:
            await ledger.seal(db, pairs)
            await db.execute(_BLANK, {"pairs": pairs})
            for table in _LEDGERS:
                await db.execute(
                    sa.text(f"DELETE FROM {table} WHERE pair = ANY (:pairs)"), {"pairs": pairs}
                )
    removed = 0
    # An event that was committed before the seal may reach the log during the first pass.
    while count := await _remove(client, pairs, tombstones=False, progress=progress):
        removed += count
    for pair in pairs:
        removed += await archive.remove(client, pair)
    for processor in processors:
        if store := processor.service.store:
            async with processor.database.transaction() as db:
                for each in store.metadata.tables.values():
                    await db.execute(each.delete().where(each.c.pair.in_(pairs)))
    return removed


async def lift_tombstones(processors: Sequence[Processor], pairs: Sequence[str]) -> None:
    """Let erased pairs be imported again. An erasure that was cut short is finished first."""
    client = processors[0].client
    if erased := sorted(set(pairs) & await erased_pairs(client)):
        await erase(processors, erased)
        for processor in processors:
            await ledger.seal(processor.database, erased, sealed=False)
        await _remove(client, erased, tombstones=True)


def _tombstone(pair: str) -> Envelope:
    now = datetime.now(UTC)
    return Envelope(
        id=uuid4(),
        type=Erased.event_type,
        version=Erased.event_version,
        service="mesh",
        pair=pair,
        turn=0,
        at=now,
        recorded=now,
        data=Erased(),
    )


async def _remove(
    client: Client, pairs: Sequence[str], *, tombstones: bool, progress: Progress | None = None
) -> int:
    until, count = await last_seq(client), 0
    async for record in merged(client, [subjects.event(pair, ">") for pair in pairs], 0, until):
        if record.subject.endswith(Erased.event_type) == tombstones:
            await erase_record(client, record.seq)
            count += 1
        if progress:
            progress(record.seq / until)
    return count
