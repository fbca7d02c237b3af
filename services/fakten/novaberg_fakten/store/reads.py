"""Reads rows back as records."""

from collections.abc import Collection
from typing import TypeVar
from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts.fakten import EntityRecord, FactRecord, GraphChanged
from novaberg_fakten.store.tables import citations, entities, facts, heads
from novaberg_mesh import Db

RecordT = TypeVar("RecordT", EntityRecord, FactRecord)

_HEAD = sa.select(
    heads.c.epoche, heads.c.stand, sa.literal_column("CAST(xmin AS text)", sa.Text).label("writer")
).where(heads.c.pair == sa.bindparam("pair"))
_CHANGED = {
    kind: table.select()
    .where(table.c.pair == sa.bindparam("pair"), table.c.stand > sa.bindparam("since"))
    .order_by(table.c.nummer)
    for kind, table in ((EntityRecord, entities), (FactRecord, facts))
}


async def head(db: Db, pair: str) -> tuple[UUID | None, int, str]:
    """The pair's `epoche` and `stand`, and the transaction that wrote them."""
    row = (await db.execute(_HEAD, {"pair": pair})).first()
    return (row.epoche, row.stand, row.writer) if row else (None, 0, "")


async def changed(db: Db, kind: type[RecordT], pair: str, since: int) -> list[RecordT]:
    rows = await db.execute(_CHANGED[kind], {"pair": pair, "since": since})
    columns = tuple(rows.keys())
    return [kind.model_validate(dict(zip(columns, row, strict=True))) for row in rows]


async def is_stored(db: Db, pair: str, change: GraphChanged) -> bool:
    """Whether the rows that this change wrote are exactly the records that it holds."""
    since = change.stand - 1
    if change.entities and set(await changed(db, EntityRecord, pair, since)) != {*change.entities}:
        return False
    return set(await changed(db, FactRecord, pair, since)) == {*change.facts}


async def turns_citing(
    db: Db, pair: str, fact_ids: Collection[UUID]
) -> dict[UUID, tuple[int, ...]]:
    query = sa.select(citations.c.fact_id, sa.func.array_agg(citations.c.turn))
    query = query.where(citations.c.pair == pair, citations.c.fact_id.in_(fact_ids))
    rows = await db.execute(query.group_by(citations.c.fact_id))
    return {fact_id: tuple(sorted(turns)) for fact_id, turns in rows}
