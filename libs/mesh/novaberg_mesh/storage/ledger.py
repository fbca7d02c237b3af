"""The mesh's own tables in a service's schema: pairs, inbox, outbox and dead letters.

A run of a handler costs one statement to commit, and at most one to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from novaberg_contracts import Envelope, subjects
from novaberg_mesh.errors import Outdated
from novaberg_mesh.handling.joins import Joins
from novaberg_mesh.storage.database import Db, Ledger

_LOAD = """
    SELECT coalesce(turn, 0), coalesce(version, 0), state, joins, coalesce(sealed, false),
           coalesce($3 BETWEEN 1 AND pruned, false)
               OR EXISTS (SELECT FROM mesh_inbox WHERE id = $2),
           ARRAY (SELECT id FROM mesh_outbox WHERE pair = $1 AND published IS NULL)
    FROM (SELECT) AS always LEFT JOIN mesh_pairs ON pair = $1
"""
_LOCK = """
    INSERT INTO mesh_pairs AS old (pair, turn, version) VALUES ($1, 0, $2)
    ON CONFLICT (pair) DO UPDATE SET version = old.version WHERE old.version = excluded.version
    RETURNING pair
"""
_COMMIT = """
    WITH claimed AS (
        INSERT INTO mesh_pairs AS old (pair, version, turn, state, joins, due)
        VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (pair) DO UPDATE
        SET turn = excluded.turn, version = excluded.version, joins = excluded.joins,
            due = excluded.due, state = coalesce(excluded.state, old.state)
        WHERE old.version = excluded.version - 1
        RETURNING pair
    ), received AS (
        INSERT INTO mesh_inbox (id, pair, turn) SELECT $7::uuid, pair, $3 FROM claimed
        WHERE $7::uuid IS NOT NULL
    ), queued AS (
        INSERT INTO mesh_outbox (pair, id, subject, body)
        SELECT pair, id, subject, body
        FROM claimed, unnest($8::uuid[], $9::text[], $10::bytea[])
            WITH ORDINALITY AS event (id, subject, body, place)
        ORDER BY place
    )
    SELECT pair FROM claimed
"""
_PENDING = sa.text(
    "SELECT id, subject, body FROM mesh_outbox WHERE pair = :pair AND published IS NULL"
    " ORDER BY seq"
)
_WAITING = sa.text(
    "SELECT queued, pair, id, subject, body FROM mesh_outbox WHERE published IS NULL ORDER BY seq"
)
_STRANDED = sa.text("""
    SELECT DISTINCT pair FROM mesh_outbox
    WHERE published IS NULL AND queued NOT BETWEEN now() - CAST(:age AS interval) AND now()
""")
_DUE = sa.text("SELECT pair FROM mesh_pairs WHERE due <= :now OR due > :latest")
_OUTDATE = sa.text("""
    UPDATE mesh_pairs SET version = version + 1
    WHERE CAST(:pairs AS text[]) IS NULL OR pair = ANY (:pairs)
""")
_SET_STATE = sa.text("""
    INSERT INTO mesh_pairs (pair, turn, version, state) VALUES (:pair, 0, 0, :state)
    ON CONFLICT (pair) DO UPDATE SET state = excluded.state
""")
_SEAL = sa.text("""
    INSERT INTO mesh_pairs AS old (pair, turn, version, sealed)
    SELECT pair, 0, 1, :sealed FROM unnest(CAST(:pairs AS text[])) AS pair
    ON CONFLICT (pair) DO UPDATE SET version = old.version + 1, sealed = excluded.sealed
""")
_BACKLOG = sa.text(
    "SELECT (SELECT count(*) FROM mesh_outbox WHERE published IS NULL),"
    " (SELECT count(*) FROM mesh_dead_letters)"
)


@dataclass(frozen=True)
class PairRow:
    pair: str
    turn: int
    """The newest turn that the service has seen."""
    version: int
    state: str | None
    joins: Joins
    sealed: bool
    """The pair takes no input, as it is erased or being imported."""
    seen: bool
    """The input was handled before, as were all of the turns that the inbox is pruned of."""
    outbox: tuple[UUID, ...]
    """Earlier events that may not be published yet."""


@dataclass(frozen=True)
class Letter:
    """An event on its way to the log."""

    id: UUID
    subject: str
    body: bytes

    @classmethod
    def of(cls, envelope: Envelope) -> "Letter":
        return cls(envelope.id, subjects.event(envelope.pair, envelope.type), envelope.encode())


class Waiting(NamedTuple):
    queued: datetime
    pair: str
    letter: Letter


@dataclass(frozen=True)
class Change:
    turn: int
    joins: Joins
    received: UUID | None = None
    state: str | None = None
    """None keeps the state."""
    letters: tuple[Letter, ...] = ()


async def load(db: Ledger, pair: str, input: Envelope | None = None) -> PairRow:
    row = await db.fetch(_LOAD, pair, input and input.id, input and input.turn)
    assert row is not None, "the outer join always gives one"
    turn, version, state, joins, sealed, seen, outbox = row
    waiting = Joins.model_validate_json(joins) if joins else Joins()
    return PairRow(pair, turn, version, state, waiting, sealed, seen, tuple(outbox))


async def lock(db: Ledger, row: PairRow) -> None:
    """Hold the pair's row until the transaction ends."""
    if not await db.fetch(_LOCK, row.pair, row.version):
        raise Outdated


async def commit(db: Ledger, row: PairRow, change: Change) -> None:
    claimed = await db.fetch(
        _COMMIT,
        row.pair,
        row.version + 1,
        change.turn,
        change.state,
        change.joins.model_dump_json() if change.joins.waiting else None,
        change.joins.due,
        change.received,
        [letter.id for letter in change.letters],
        [letter.subject for letter in change.letters],
        [letter.body for letter in change.letters],
    )
    if not claimed:
        raise Outdated


async def outdate(db: Db, pairs: Sequence[str] | None) -> None:
    """Make every handler that has loaded one of the pairs (None: any) decide again."""
    await db.execute(_OUTDATE, {"pairs": pairs})


async def set_state(db: Db, pair: str, state: str) -> None:
    await db.execute(_SET_STATE, {"pair": pair, "state": state})


async def seal(db: Db, pairs: Sequence[str], *, sealed: bool = True) -> None:
    await db.execute(_SEAL, {"pairs": pairs, "sealed": sealed})


async def pending(db: Db, pair: str) -> tuple[Letter, ...]:
    return tuple(Letter(*row) for row in await db.execute(_PENDING, {"pair": pair}))


async def waiting(db: Db) -> list[Waiting]:
    """Every pair's unpublished events, in commit order."""
    rows = await db.execute(_WAITING)
    return [Waiting(queued, pair, Letter(*letter)) for queued, pair, *letter in rows]


async def stranded_pairs(db: Db, age: timedelta) -> list[str]:
    """Pairs with events that have been in the outbox for at least `age`."""
    return list((await db.execute(_STRANDED, {"age": age})).scalars())


async def due_pairs(db: Db, now: datetime, longest_wait: timedelta) -> list[str]:
    return list((await db.execute(_DUE, {"now": now, "latest": now + longest_wait})).scalars())


async def backlog(db: Db) -> tuple[int, int]:
    """How many events wait in the outbox, and how many dead letters there are."""
    outbox, dead_letters = (await db.execute(_BACKLOG)).one()
    return outbox, dead_letters
