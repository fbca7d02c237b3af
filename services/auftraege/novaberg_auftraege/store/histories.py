"""Reads items with all their versions."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from novaberg_auftraege.store.tables import items
from novaberg_contracts.auftraege import Item
from novaberg_mesh import Db

Histories = dict[UUID, list[tuple[int, Item]]]

# Every turn's report runs this.
_AROUND_TURNS = sa.text("""
    SELECT DISTINCT ON (i.platz, i.version) i.id, i.turn, i.item
    FROM items AS own JOIN items AS i ON (i.pair, i.id) = (own.pair, own.id)
    WHERE own.pair = :pair AND own.turn = ANY(:turns)
      AND (i.aktuell OR i.version IN (own.version, own.version - 1))
    ORDER BY i.platz, i.version
""")


async def histories(db: Db, pair: str, ids: Collection[UUID] | None = None) -> Histories:
    """Each version with its turn, oldest first. Without `ids`, of every item."""
    query = sa.select(items.c.id, items.c.turn, items.c.item).where(
        items.c.pair == pair, sa.true() if ids is None else items.c.id.in_(ids)
    )
    return _by_item(await db.execute(query.order_by(items.c.platz, items.c.version)))


async def around_turns(db: Db, pair: str, turns: Collection[int]) -> Histories:
    """Of the items that these turns wrote: their versions, the one before each, and the current."""
    return _by_item(await db.execute(_AROUND_TURNS, {"pair": pair, "turns": list(turns)}))


def _by_item(rows: Iterable[sa.Row[Any]]) -> Histories:
    found: Histories = {}
    for row in rows:
        found.setdefault(row.id, []).append((row.turn, Item.model_validate_json(row.item)))
    return found
