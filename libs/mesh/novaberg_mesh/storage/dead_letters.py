"""Lists and discards a service's dead letters. Their content never leaves the service."""

from typing import Any

import sqlalchemy as sa

from novaberg_contracts import Envelope
from novaberg_contracts.mesh import DeadLetter, DeadLetterRequest, DeadLetters
from novaberg_mesh.storage.database import Db

_CHOSEN = "mesh_dead_letters WHERE CAST(:id AS uuid) IS NULL OR id = :id"
_COUNT = sa.text(f"SELECT count(*) FROM {_CHOSEN}")
_PAGE = sa.text(f"SELECT * FROM {_CHOSEN} ORDER BY buried DESC, id OFFSET :offset LIMIT :limit")
_DISCARD = sa.text("DELETE FROM mesh_dead_letters WHERE id = :id")


async def answer(db: Db, request: DeadLetterRequest) -> DeadLetters:
    """The letters asked for, the newest first."""
    parameters = request.model_dump()
    total = (await db.execute(_COUNT, parameters)).scalar_one()
    items = tuple(map(_described, await db.execute(_PAGE, parameters)))
    if request.discard:
        await db.execute(_DISCARD, parameters)
    return DeadLetters(total=total, items=items)


def _described(row: sa.Row[*tuple[Any, ...]]) -> DeadLetter:
    letter = DeadLetter(id=row.id, pair=row.pair, error=row.error, buried=row.buried)
    try:
        envelope = Envelope.decode(row.body)
    except ValueError:
        return letter
    # An event that was refused on arrival is kept under an id of its own, and belongs to no turn.
    if envelope.id != row.id:
        return letter
    return letter.model_copy(update={"turn": envelope.turn, "type": envelope.type})
