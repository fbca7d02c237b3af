"""Projects a service's events anew, and compares the result with its tables or swaps it in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from novaberg_contracts.mesh import StateKept
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.history.reading import LogReader, Progress
from novaberg_mesh.history.scratch import Scratch, scratch_of
from novaberg_mesh.storage import ledger
from novaberg_mesh.storage.database import SCRATCH, Db

STATE = "state"
"""Stands for the state documents among a service's tables."""

_CONCERNED = "(CAST(:pairs AS text[]) IS NULL OR pair = ANY (:pairs)) AND pair <> ALL (:erased)"


@dataclass
class Rebuilt:
    service: str
    events: int = 0
    differences: dict[str, int] = field(default_factory=dict)
    """By table: the rows that only the live side has, or only the log gives."""
    dropped: dict[str, int] = field(default_factory=dict)
    """Those of them that following the log would delete, or leave with fewer values."""


async def rebuild(
    processor: Processor,
    *,
    check: bool,
    pairs: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Rebuilt:
    """The live tables are replaced in one transaction, and only if one of them differs."""
    service, result = processor.service, Rebuilt(processor.service.name)
    with LogReader(processor.client, [f"{service.name}.>", StateKept.event_type], pairs) as log:
        async with scratch_of(service, processor.settings, searched=False) as scratch:

            async def catch_up(progress: Progress | None = None) -> None:
                await processor.outbox.flush_all()
                async for envelope in log.events(progress):
                    await scratch.apply([envelope])
                    result.events += envelope.service == service.name

            await catch_up(progress)
            async with scratch.transaction() as db:
                # No handler commits from here on, so the second reading leaves nothing out.
                await db.execute(sa.text(f"LOCK TABLE {service.name}.mesh_pairs IN EXCLUSIVE MODE"))
                await catch_up()
                concerned = {"pairs": pairs, "erased": list(log.erased)}
                await _reconcile(scratch, db, concerned, result, check=check)
    return result


async def _reconcile(
    scratch: Scratch, db: Db, concerned: dict[str, Any], result: Rebuilt, *, check: bool
) -> None:
    live, store = scratch.service.name, scratch.service.store
    differences = result.differences
    for table, declared in store.metadata.tables.items() if store else ():
        if count := await _differing_rows(db, f"{live}.{table}", f"{SCRATCH}.{table}", concerned):
            differences[table] = count
            if dropped := await _dropped_rows(db, live, declared, concerned):
                result.dropped[table] = dropped
    if states := await _differing_states(scratch, db, concerned):
        differences[STATE] = len(states)
    if check or not differences:
        return

    for table in store.metadata.tables if store and differences.keys() - {STATE} else ():
        await db.execute(sa.text(f"DELETE FROM {live}.{table} WHERE {_CONCERNED}"), concerned)
        copy = f"INSERT INTO {live}.{table} SELECT * FROM {SCRATCH}.{table} WHERE {_CONCERNED}"
        await db.execute(sa.text(copy), concerned)
    await db.execute(sa.text(f"SET LOCAL search_path = {live}, public, {SCRATCH}"))
    for pair in states:
        await ledger.set_state(db, pair, scratch.state(pair).model_dump_json())
    await ledger.outdate(db, concerned["pairs"])


async def _differing_rows(db: Db, one: str, other: str, concerned: dict[str, Any]) -> int:
    query = f"""
        SELECT coalesce(sum(abs(surplus)), 0) FROM (
            SELECT sum(side) AS surplus FROM (
                SELECT md5(CAST(r AS text)) AS digest, 1 AS side FROM {one} AS r WHERE {_CONCERNED}
                UNION ALL
                SELECT md5(CAST(r AS text)), -1 FROM {other} AS r WHERE {_CONCERNED}
            ) AS both_sides GROUP BY digest
        ) AS counted
    """
    return int((await db.execute(sa.text(query), concerned)).scalar_one())


async def _dropped_rows(db: Db, live: str, table: sa.Table, concerned: dict[str, Any]) -> int:
    key = [column.name for column in table.primary_key or table.columns]
    same = " AND ".join(f'kept."{name}" = r."{name}"' for name in key)
    kept, held = (", ".join(f'{row}."{c.name}"' for c in table.columns) for row in ("kept", "r"))
    query = f"""
        SELECT count(*) FROM {live}.{table.name} AS r WHERE {_CONCERNED} AND NOT EXISTS (
            SELECT FROM {SCRATCH}.{table.name} AS kept
            WHERE {same} AND num_nonnulls({kept}) >= num_nonnulls({held}))
    """
    return int((await db.execute(sa.text(query), concerned)).scalar_one())


async def _differing_states(scratch: Scratch, db: Db, concerned: dict[str, Any]) -> list[str]:
    kind = scratch.service.state
    query = f"SELECT pair, state FROM {scratch.service.name}.mesh_pairs WHERE {_CONCERNED}"
    live = {row.pair: row.state for row in await db.execute(sa.text(query), concerned)}

    def agrees(pair: str) -> bool:
        try:
            stored = kind.model_validate_json(live[pair]) if live.get(pair) else kind()
        except ValueError:
            return False
        return bool(stored == kind.model_validate_json(scratch.state(pair).model_dump_json()))

    pairs = (live.keys() | scratch.states.keys()) - set(concerned["erased"])
    return sorted(pair for pair in pairs if not agrees(pair))
