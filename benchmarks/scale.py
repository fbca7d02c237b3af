"""How a turn grows with the pair's history and with the number of pairs.

Playing 10,000 turns would take half an hour, so history and pairs are made by copying rows: the
transcript, inboxes and memories of 100 real turns, and every table of a real pair.
A small and a large mesh take turns, so that the machine's noise falls on both alike.
"""

import asyncio

import sqlalchemy as sa

from benchmarks._mesh import converse, converse_at_once, run, settled_ms, whole_mesh
from benchmarks._talk import fresh
from novaberg.history.processors import processors
from novaberg_contracts.report import Report
from novaberg_gateway.door import Door

SAMPLE = 36


async def _copy(door: Door, table: str, pair: str, copies: int, /, **changed: str) -> None:
    """Insert the pair's rows `copies` times more, with `n` counting the copies."""
    names = (await door.db.execute(sa.text(f"SELECT * FROM {table} LIMIT 0"))).keys()
    columns = ", ".join(changed.get(name, f'"{name}"') for name in names)
    source = f"{table}, generate_series(1, {copies}) AS n WHERE pair = :pair"
    await door.db.execute(
        sa.text(f"INSERT INTO {table} SELECT {columns} FROM {source}"), {"pair": pair}
    )


async def lengthen(door: Door, pair: str) -> None:
    earlier = {
        "turn": "turn - 1000 * n",
        "message_id": "NULL",
        "gesagt": "gesagt - n * interval '4 days'",
        "verfaellt": "verfaellt - n * interval '4 days'",
        # Each copy lies somewhere else, or the index would hold one point a hundred times.
        "embedding": "CAST(subvector(embedding || embedding, 1 + 3 * n, 384) AS halfvec)",
        **{key: f"CAST(md5(CAST({key} AS text) || n) AS uuid)" for key in ("id", "von", "nach")},
    }
    inboxes = [f"{p.service.name}.mesh_inbox" for p in processors(door.mesh)]
    for table in (
        "gateway.turns",
        "gedaechtnis.passages",
        "gedaechtnis.edges",
        *inboxes,
    ):
        await _copy(door, table, pair, 99, **earlier)
    count = """
        UPDATE gedaechtnis.mesh_pairs SET version = version + 1, state = jsonb_set(
            CAST(state AS jsonb), '{nodes}',
            to_jsonb((SELECT count(basis) FROM gedaechtnis.passages WHERE pair = :pair)))
        WHERE pair = :pair
    """
    await door.db.execute(sa.text(count), {"pair": pair})
    await door.db.execute(sa.text("ANALYZE"))


async def multiply(door: Door, pair: str, copies: int) -> None:
    other = {"pair": "md5(pair || n)", "user": "'copy ' || n", "wake_at": "NULL"}
    for processor in processors(door.mesh):
        name, store = processor.service.name, processor.service.store
        for table in ("mesh_pairs", *(store.metadata.tables if store else ())):
            await _copy(door, f"{name}.{table}", pair, copies, **other)
        await _copy(door, f"{name}.mesh_inbox", pair, copies, **other, id="gen_random_uuid()")
    await door.db.execute(sa.text("ANALYZE"))


async def side_by_side(small: Door, large: Door, user: str) -> str:
    reports: dict[Door, list[Report]] = {small: [], large: []}
    for _ in range(SAMPLE // 6):
        for door, taken in reports.items():
            taken += await converse(door, fresh(6), user)
    before, after = map(settled_ms, reports.values())
    return f"{after:.0f} ms, {after / before:.2f} times"


async def main() -> None:
    async with whole_mesh() as small, whole_mesh() as large:
        for door in (small, large):
            await converse_at_once(door, [fresh(6) for _ in range(8)])
            await converse(door, fresh(1), "model")
        await multiply(large, (await large.address("model", "nova")).pair, 9_990)
        print(f"a turn with 10,000 pairs: {await side_by_side(small, large, 'new')} that with 10")

    async with whole_mesh() as small, whole_mesh() as large:
        await asyncio.gather(*(converse(door, fresh(102), "old") for door in (small, large)))
        await lengthen(large, (await large.address("old", "nova")).pair)
        print(f"a turn after 10,000: {await side_by_side(small, large, 'old')} that after 100")


if __name__ == "__main__":
    run(main())
