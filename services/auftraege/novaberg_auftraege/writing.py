"""Writes items, and reads them back before they count."""

from collections.abc import Sequence

from novaberg_auftraege.classifying import Ctx
from novaberg_auftraege.store.shelf import Shelf
from novaberg_contracts.auftraege import Item, ItemWritten


async def write_items(items: Sequence[Item], ctx: Ctx) -> bool:
    """All of them or none."""

    async def reads_back() -> bool:
        stored = await Shelf(ctx.db, ctx.pair).by_ids([item.id for item in items])
        return len(stored) == len(items) and all(item in stored for item in items)

    return await ctx.write([ItemWritten(item=item) for item in items], reads_back)
