"""Which inputs a service still needs, and the pruning of the ids of those that it has handled."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts.forgetting import Forgotten
from novaberg_mesh.storage.database import Db

_HANDLED = sa.text("SELECT id FROM mesh_inbox WHERE id = ANY (:ids)")
_UNFINISHED = sa.text("""
    SELECT turn FROM mesh_dead_letters WHERE pair = :pair AND turn IS NOT NULL
    UNION SELECT turn FROM mesh_pairs WHERE pair = :pair AND due IS NOT NULL
""")
_DISCARD = sa.text(
    "DELETE FROM mesh_dead_letters WHERE pair = :pair AND turn <= :turn AND type <> :spared"
)
_CLOSE = sa.text("""
    INSERT INTO mesh_pairs AS old (pair, turn, version, pruned) VALUES (:pair, 0, 0, :turn)
    ON CONFLICT (pair) DO UPDATE SET pruned = greatest(old.pruned, excluded.pruned)
""")
_PRUNE = sa.text("""
    DELETE FROM mesh_inbox AS i USING mesh_pairs AS p WHERE p.pair = i.pair AND i.turn <= p.pruned
""")


async def handled_among(db: Db, ids: Collection[UUID]) -> set[UUID]:
    return set((await db.execute(_HANDLED, {"ids": list(ids)})).scalars())


async def unfinished_turns(db: Db, pair: str) -> set[int]:
    """Those with a dead letter or an open join."""
    return set((await db.execute(_UNFINISHED, {"pair": pair})).scalars())


async def discard_dead_letters(db: Db, pair: str, through: int) -> None:
    """A forgetting that failed stays, as it has yet to be applied."""
    await db.execute(_DISCARD, {"pair": pair, "turn": through, "spared": Forgotten.event_type})


async def close(db: Db, pair: str, through: int) -> None:
    """Every input up to that turn counts as handled from now on, so its id is not needed."""
    await db.execute(_CLOSE, {"pair": pair, "turn": through})


async def prune(db: Db) -> None:
    await db.execute(_PRUNE)
