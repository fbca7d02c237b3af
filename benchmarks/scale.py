"""Throughput, and how a turn grows with the pair's history and with the number of pairs.

Playing 10,000 turns would take half an hour, so history and pairs are made by copying rows: the
transcript, inboxes and memories of 100 real turns, and every table of a real pair.
"""

import time

import sqlalchemy as sa

from benchmarks._mesh import converse, converse_at_once, run, settled_ms, whole_mesh
from benchmarks._talk import fresh
from novaberg.history.access import processors
from novaberg_gateway.door import Door

PAIRS_AT_ONCE = 50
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
        "gedaechtnis.kzg",
        "gedaechtnis.lzg",
        "gedaechtnis.edges",
        *inboxes,
    ):
        await _copy(door, table, pair, 99, **earlier)
    count = """
        UPDATE gedaechtnis.mesh_pairs SET version = version + 1, state = jsonb_set(
            CAST(state AS jsonb), '{nodes}',
            to_jsonb((SELECT count(*) FROM gedaechtnis.lzg WHERE pair = :pair)))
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


async def main() -> None:
    async with whole_mesh() as door:
        await converse_at_once(door, [fresh(6) for _ in range(8)])
        await converse(door, fresh(1), "model")
        few = settled_ms(await converse(door, fresh(5 + SAMPLE)[5:]))
        await multiply(door, (await door.address("model", "nova")).pair, 9_990)
        many = settled_ms(await converse(door, fresh(SAMPLE)))
        print(f"a turn with 10,000 pairs: {many:.0f} ms, {many / few:.2f} times that with 10")

        short = settled_ms((await converse(door, fresh(96), "old"))[-SAMPLE:])
        await lengthen(door, (await door.address("old", "nova")).pair)
        long = settled_ms(await converse(door, fresh(SAMPLE), "old"))
        print(f"a turn after 10,000: {long:.0f} ms, {long / short:.2f} times that after 100")

        started = time.perf_counter()
        reports = await converse_at_once(door, [fresh(6) for _ in range(PAIRS_AT_ONCE)])
        rate, late = (
            len(reports) / (time.perf_counter() - started),
            sum(bool(r.failed) for r in reports),
        )
        print(f"with {PAIRS_AT_ONCE} pairs: {rate:.1f} turns a second, {late} with a failed stage")


if __name__ == "__main__":
    run(main())
