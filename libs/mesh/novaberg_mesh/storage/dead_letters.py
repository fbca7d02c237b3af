"""A service's dead letters. Each names an event of the log, and holds nothing of its content."""

from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts.mesh import DeadLetter, DeadLetterRequest, DeadLetters
from novaberg_mesh.storage.database import Db

_BURY = sa.text("""
    INSERT INTO mesh_dead_letters (id, pair, turn, type, error, buried)
    VALUES (:id, :pair, :turn, :type, :error, :buried) ON CONFLICT (id) DO NOTHING
""")
_CHOSEN = "mesh_dead_letters WHERE CAST(:id AS uuid) IS NULL OR id = :id"
_COUNT = sa.text(f"SELECT count(*) FROM {_CHOSEN}")
_PAGE = sa.text(f"SELECT * FROM {_CHOSEN} ORDER BY buried DESC, id OFFSET :offset LIMIT :limit")
_DISCARD = sa.text("DELETE FROM mesh_dead_letters WHERE id = :id")


async def bury(db: Db, letter: DeadLetter) -> None:
    await db.execute(_BURY, letter.model_dump())


async def take(db: Db, letter_id: UUID) -> bool:
    """Whether it was still there."""
    return bool((await db.execute(_DISCARD, {"id": letter_id})).rowcount)


async def answer(db: Db, request: DeadLetterRequest) -> DeadLetters:
    """The letters asked for, the newest first."""
    parameters = request.model_dump()
    total = (await db.execute(_COUNT, parameters)).scalar_one()
    rows = (await db.execute(_PAGE, parameters)).mappings()
    items = tuple(map(DeadLetter.model_validate, rows))
    if request.discard:
        await db.execute(_DISCARD, parameters)
    return DeadLetters(total=total, items=items)
