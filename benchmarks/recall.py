"""Recall by meaning at 10,000 and 100,000 long-term memories in one pair, the encoder aside.

The vectors are synthetic: seeded clusters whose members have a cosine of about 0.6.
"""

import asyncio
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

import numpy as np
import sqlalchemy as sa

from novaberg.local.throwaway import throwaway_servers
from novaberg_gedaechtnis.domain.state import State
from novaberg_gedaechtnis.recalling import MemoryView, by_meaning
from novaberg_gedaechtnis.service import service
from novaberg_gedaechtnis.store import nodes
from novaberg_gedaechtnis.store.vectors import Vector
from novaberg_mesh import Db, Settings, run_services
from novaberg_models.encoder import DIMENSIONS

SIZES = (10_000, 100_000)
QUERIES = 200
PAIR = "0" * 32
NOW = datetime.now(UTC)

_INSERT = sa.text("""
    INSERT INTO passages (
        pair, id, turn, gesagt, beobachter, inhalt, themen, topic_keys, entitaeten, labels,
        embedding, gewicht_roh, basis, bestaetigt, verstaerkt_am,
        salienz_eingang, haeufigkeit, verfaellt)
    SELECT :pair, CAST(lpad(to_hex(turn), 32, '0') AS uuid), turn, :at, 'user',
           'Erinnerung ' || turn, '{}', '{}', '{}', '{}', CAST(vector AS halfvec), 1, 3.9, 1, :at,
           1, 1, :at
    FROM unnest(CAST(:turns AS int[]), CAST(:vectors AS text[])) AS given (turn, vector)
""")
_LINK = sa.text("""
    INSERT INTO edges
    SELECT pair, id, CAST(lpad(to_hex((turn + step * 617) % :size), 32, '0') AS uuid), step, 1, 1, 1
    FROM passages, generate_series(1, 16) AS step
""")


def clustered(size: int) -> tuple[Vector, Vector]:
    """Memories, and questions that each lie near one of them."""
    random = np.random.default_rng(size)

    def near(points: Vector, spread: float) -> Vector:
        moved = points + random.normal(0, spread / DIMENSIONS**0.5, points.shape)
        return np.asarray(moved / np.linalg.norm(moved, axis=1, keepdims=True), dtype=np.float32)

    centres = near(np.zeros((size // 50, DIMENSIONS), dtype=np.float32), 1)
    memories = near(centres[random.integers(len(centres), size=size)], 0.8)
    return memories, near(memories[random.integers(size, size=QUERIES)], 0.8)


async def _fill(db: Db, vectors: Vector) -> None:
    # Building the index afterwards is ten times as quick as filling it.
    index = (
        await db.execute(sa.text("SELECT pg_get_indexdef('nodes_nearest'::regclass)"))
    ).scalar_one()
    await db.execute(sa.text("DROP INDEX nodes_nearest"))
    for start in range(0, len(vectors), 5000):
        texts = [str(row) for row in vectors[start : start + 5000].astype(float).round(4).tolist()]
        turns = list(range(start, start + len(texts)))
        await db.execute(_INSERT, {"pair": PAIR, "at": NOW, "turns": turns, "vectors": texts})
    await db.execute(_LINK, {"size": len(vectors)})
    for statement in ("SET maintenance_work_mem = '500MB'", index, "ANALYZE"):
        await db.execute(sa.text(statement))


@asynccontextmanager
async def memory_of(vectors: Vector) -> AsyncIterator[MemoryView]:
    with throwaway_servers() as servers:
        settings = Settings(nats_url=servers.nats_url, database_url=servers.database_url)
        async with run_services([service], settings) as mesh:
            view = mesh.processor(service).view(PAIR, NOW)
            await _fill(view.db, vectors)
            yield view


async def median_ms(view: MemoryView, size: int, questions: Vector) -> float:
    state, took = State(has_entries=True, nodes=size), []
    for question in questions:
        started = time.perf_counter()
        await by_meaning(question, "neutral", state, view)
        took.append((time.perf_counter() - started) * 1000)
    return statistics.median(took)


def mem0_ms(memories: Vector, questions: Vector) -> float:
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "memories.npy"), memories)
        np.save(Path(folder, "questions.npy"), questions[:50])
        script = Path(__file__).with_name("_mem0.py")
        return float(
            subprocess.check_output(
                [os.environ.get("UV", "uv"), "run", "-q", "--script", script, folder]
            )
        )


async def main() -> None:
    for size in SIZES:
        memories, questions = clustered(size)
        async with memory_of(memories) as view:
            median = await median_ms(view, size, questions)
            hits = 0
            for question in questions:
                found = await nodes.nearest(view.db, PAIR, question, 3, exact=False, active_at=NOW)
                exact = {UUID(int=int(i)) for i in np.argsort(-(memories @ question))[:3]}
                hits += sum(node.episode.id in exact for node in found)
        print(
            f"recall at {size:,} memories: {median:.1f} ms (median), "
            f"{hits / (3 * QUERIES):.1%} of an exact search"
        )
        if size == SIZES[0]:
            theirs = mem0_ms(memories, questions)
            print(f"mem0 on the same vectors: {theirs:.1f} ms, {theirs / median:.0f} times as long")


if __name__ == "__main__":
    asyncio.run(main())
