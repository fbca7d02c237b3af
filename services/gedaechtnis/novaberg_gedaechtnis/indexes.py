"""Keeps the indexes of the pairs that searched last in memory, and up to date with their rows."""

import asyncio
from collections import OrderedDict

from novaberg_gedaechtnis.domain.search.index import Block, Index
from novaberg_gedaechtnis.store import told
from novaberg_mesh import Db

_MOST_PASSAGES = 80_000
"""Of all pairs together, at about 1 kB each. The pair that is searching may have more."""
_TURNS_A_BLOCK = 256

_indexes: OrderedDict[str, Index] = OrderedDict()
_loading: dict[str, asyncio.Task[Index]] = {}


async def index_of(db: Db, pair: str, patience: float) -> Index | None:
    """None if it takes longer than that. It goes on loading, for the next search."""
    if running := _loading.get(pair):
        await asyncio.wait([running], timeout=patience)
        if not running.done():
            return None
    task = _loading[pair] = asyncio.create_task(_refresh(db, pair))
    task.add_done_callback(lambda _: _loading.pop(pair) if _loading.get(pair) is task else None)
    await asyncio.wait([task], timeout=patience)
    return task.result() if task.done() else None


async def _refresh(db: Db, pair: str) -> Index:
    """Another replica may have written or forgotten, so the rows decide what still holds."""
    known = _indexes.pop(pair, Index())
    blocks = {_number(int(block.turns[0])): block for block in known.blocks}
    current = []
    for number, digest in await told.digests(db, pair, _TURNS_A_BLOCK):
        block = blocks.get(number)
        if block is None or block.digest != digest:
            first = number * _TURNS_A_BLOCK
            rows = await told.to_index(db, pair, first, first + _TURNS_A_BLOCK - 1)
            block = await asyncio.to_thread(Block, rows, digest) if rows else None
        current += [block] if block else []
    index = _indexes[pair] = Index(current)
    while len(_indexes) > 1 and sum(len(each.ids) for each in _indexes.values()) > _MOST_PASSAGES:
        _indexes.popitem(last=False)
    return index


def _number(turn: int) -> int:
    return turn // _TURNS_A_BLOCK
