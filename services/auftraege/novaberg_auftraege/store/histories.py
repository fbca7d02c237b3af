"""Reads items with all their versions."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa

from novaberg_auftraege.store.tables import items
from novaberg_contracts.auftraege import Item
from novaberg_mesh import Db


async def histories(
    db: Db, pair: str, ids: Collection[UUID] | None = None
) -> dict[UUID, list[tuple[int, Item]]]:
    """Each version with its turn, oldest first. Without `ids`, of every item."""
    query = sa.select(items.c.id, items.c.turn, items.c.item).where(
        items.c.pair == pair, sa.true() if ids is None else items.c.id.in_(ids)
    )
    found: dict[UUID, list[tuple[int, Item]]] = {}
    for row in await db.execute(query.order_by(items.c.platz, items.c.version)):
        found.setdefault(row.id, []).append((row.turn, Item.model_validate_json(row.item)))
    return found
