"""The erasures that have begun, so that one which is cut short is finished."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func
from sqlalchemy.dialects.postgresql import insert

from novaberg_gateway.store.tables import erasures
from novaberg_mesh import Db

Stage = Literal["archive", "stream", "files"]
"""Where the words are to go next: the archive, the stream of events, or Postgres's files."""


@dataclass(frozen=True)
class Erasure:
    pair: str
    turn: int
    """The last one that may hold them."""
    stage: Stage


async def begin(db: Db, pair: str, turn: int, stage: Stage = "archive") -> None:
    new = insert(erasures).values(pair=pair, turn=turn, stage=stage)
    update = {"turn": func.greatest(erasures.c.turn, turn), "stage": stage}
    await db.execute(new.on_conflict_do_update(index_elements=["pair"], set_=update))


async def advance(db: Db, erasure: Erasure, stage: Stage) -> None:
    row = erasures.update().filter_by(pair=erasure.pair, turn=erasure.turn)
    await db.execute(row.values(stage=stage))


async def finish(db: Db, erasure: Erasure) -> None:
    await db.execute(erasures.delete().filter_by(**vars(erasure)))


async def unfinished(db: Db) -> dict[str, Erasure]:
    return {row.pair: Erasure(*row) for row in await db.execute(erasures.select())}
