"""Gathers what turns wrote from the services that keep it."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from novaberg_contracts.report import WriteLine
from novaberg_contracts.writes import TURNS_AT_ONCE, WRITE_QUERIES
from novaberg_gateway.store.transcript import Turn
from novaberg_mesh import Asker, Unavailable


class NamedWrite(WriteLine):
    id: UUID
    """For undoing it alone."""


async def read_writes(
    client: Asker, pair: str, turns: Sequence[Turn]
) -> dict[int, tuple[NamedWrite, ...] | None]:
    """By turn. A forgotten turn has none, and a failed read never looks like that."""
    found: dict[int, list[NamedWrite]] = {turn.turn: [] for turn in turns}
    shown = tuple(turn.turn for turn in turns if not turn.withheld)
    queries = [
        kind(turns=shown[start : start + TURNS_AT_ONCE])
        for start in range(0, len(shown), TURNS_AT_ONCE)
        for kind in WRITE_QUERIES
    ]
    try:
        answers = await asyncio.gather(*(client.ask(pair, turns[-1].at, q) for q in queries))
    except Unavailable:
        return dict.fromkeys(found)
    for write in (write for answer in answers for write in answer.writes):
        found[write.turn].append(NamedWrite(**dict(write)))
    return {turn: tuple(lines) for turn, lines in found.items()}
