"""Reads of the transcript and the queue."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from pydantic import AwareDatetime

from novaberg_contracts import Value
from novaberg_contracts.conversation import Exchange, Frage
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.gateway import Input
from novaberg_gateway.store import imported
from novaberg_gateway.store.holds import IS_HELD
from novaberg_gateway.store.tables import pairs, turns
from novaberg_mesh import Db


class Outcome(Value):
    user: UserState | None = None
    nova: NovaState | None = None
    recalled: tuple[str, ...] = ()
    frage: Frage | None = None
    erinnert: tuple[str, ...] = ()
    quellen: tuple[int, ...] = ()
    cleaned: bool = False
    """Its reply, or a part of its message, was forgotten."""


class Turn(Value):
    turn: int
    at: AwareDatetime
    zone: str
    input: Input
    message_id: str | None
    text: str | None
    reply: str | None
    outcome: Outcome | None
    failed: tuple[str, ...] | None
    withheld: bool
    accepted: AwareDatetime
    admitted: AwareDatetime | None
    replied: AwareDatetime | None
    settled: AwareDatetime | None


_OF_PAIR = turns.c.pair == sa.bindparam("pair")
_AFTER = (
    turns.select()
    .where(_OF_PAIR, turns.c.turn > sa.bindparam("after"))
    .order_by(turns.c.turn)
    .limit(sa.bindparam("limit"))
)
_SPOKEN = turns.select().where(_OF_PAIR, sa.or_(turns.c.text.is_not(None), turns.c.reply != ""))
_BOTH_SIDES = sa.func.concat_ws(" ", turns.c.text, turns.c.reply, type_=sa.Text)
_BY_MESSAGE = sa.select(turns.c.turn).where(_OF_PAIR, turns.c.message_id == sa.bindparam("id"))
_EXCHANGES = (
    sa.select(turns.c.turn, turns.c.at, turns.c.text, turns.c.reply)
    .where(_OF_PAIR, turns.c.reply != "", ~turns.c.withheld)
    .order_by(turns.c.turn.desc())
    .limit(sa.bindparam("limit"))
)
_UNPROMPTED = sa.text("""
    SELECT reply FROM turns
    WHERE pair = :pair AND turn < :turn AND reply <> '' AND turn > coalesce((
        SELECT max(turn) FROM turns WHERE pair = :pair AND turn < :turn AND text IS NOT NULL), 0)
    ORDER BY turn
""")
# Pairs with no open turn, the longest waiting first, as far as there is room in the mesh.
# Asking whether a pair is held takes a lock, so OFFSET keeps that from being asked of them all.
_ADMISSIBLE = sa.text(f"""
    WITH unsettled AS (
        SELECT pair, min(accepted) AS since, bool_or(admitted IS NOT NULL) AS open
        FROM turns WHERE settled IS NULL GROUP BY pair
    )
    SELECT pair FROM (SELECT pair FROM unsettled WHERE NOT open ORDER BY since OFFSET 0) AS waiting
    WHERE NOT ({IS_HELD})
    LIMIT greatest(0, :bound - (SELECT count(*) FROM unsettled WHERE open))
""")
_TO_WAKE = sa.select(pairs.c.pair).where(pairs.c.wake_at <= sa.bindparam("now")).limit(100)


async def turns_after(db: Db, pair: str, after: int, limit: int) -> list[Turn]:
    rows = await db.execute(_AFTER, {"pair": pair, "after": after, "limit": limit})
    return [Turn.model_validate(row) for row in rows.mappings()]


async def one_turn(db: Db, pair: str, turn: int) -> Turn | None:
    return next((t for t in await turns_after(db, pair, turn - 1, 1) if t.turn == turn), None)


async def spoken_before(
    db: Db, pair: str, before: int | None, limit: int, words: Collection[str] = ()
) -> list[Turn]:
    """The turns on which either side said something, and all these words, newest first."""
    query = _SPOKEN
    for word in words:
        query = query.where(~turns.c.withheld, _BOTH_SIDES.icontains(word, autoescape=True))
    if before is not None:
        query = query.where(turns.c.turn < before)
    rows = await db.execute(query.order_by(turns.c.turn.desc()).limit(limit), {"pair": pair})
    return [Turn.model_validate(row) for row in rows.mappings()]


async def turns_among(db: Db, pair: str, among: Collection[int]) -> list[Turn]:
    query = turns.select().where(_OF_PAIR, turns.c.turn.in_(among)).order_by(turns.c.turn)
    return [Turn.model_validate(r) for r in (await db.execute(query, {"pair": pair})).mappings()]


async def forgotten_among(db: Db, pair: str, among: Collection[int]) -> set[int]:
    """Those of which anything was forgotten."""
    is_touched = turns.c.withheld | turns.c.outcome.has_key("cleaned")
    query = sa.select(turns.c.turn).where(_OF_PAIR, is_touched, turns.c.turn.in_(among))
    told = set((await db.execute(query, {"pair": pair})).scalars())
    return told | await imported.cleaned_among(db, pair, among)


async def last_message_turn(db: Db, pair: str) -> int | None:
    query = sa.select(sa.func.max(turns.c.turn)).where(_OF_PAIR, turns.c.text.is_not(None))
    return (await db.execute(query, {"pair": pair})).scalar()


async def has_input_after(db: Db, pair: str, turn: int) -> bool:
    """Wake-ups do not count."""
    later = sa.exists().where(_OF_PAIR, turns.c.turn > turn, turns.c.input["art"].astext != "tick")
    return bool((await db.execute(later.select(), {"pair": pair})).scalar())


async def turn_of_message(db: Db, pair: str, message_id: str) -> int | None:
    return (await db.execute(_BY_MESSAGE, {"pair": pair, "id": message_id})).scalar()


async def last_exchanges(db: Db, pair: str, limit: int) -> tuple[Exchange, ...]:
    rows = (await db.execute(_EXCHANGES, {"pair": pair, "limit": limit})).mappings().all()
    return tuple(Exchange.model_validate(row) for row in reversed(rows))


async def reminders_before(db: Db, pair: str, turn: int) -> tuple[str, ...]:
    """What the character said by herself since the message before this turn."""
    return tuple((await db.execute(_UNPROMPTED, {"pair": pair, "turn": turn})).scalars())


async def admissible_pairs(db: Db, bound: int) -> list[str]:
    return list((await db.execute(_ADMISSIBLE, {"bound": bound})).scalars())


async def pairs_to_wake(db: Db, now: datetime) -> list[str]:
    return list((await db.execute(_TO_WAKE, {"now": now})).scalars())


async def spoken_after(db: Db, pair: str, after: int, limit: int) -> list[Turn]:
    """Oldest first."""
    query = _SPOKEN.where(turns.c.turn > after).order_by(turns.c.turn).limit(limit)
    return [Turn.model_validate(r) for r in (await db.execute(query, {"pair": pair})).mappings()]


async def times_of_messages(db: Db, pair: str, among: Collection[int]) -> dict[int, datetime]:
    """Of those turns that show words of the user."""
    query = sa.select(turns.c.turn, turns.c.at).where(
        _OF_PAIR, turns.c.turn.in_(among), turns.c.text != "", ~turns.c.withheld
    )
    rows = await db.execute(query, {"pair": pair}) if among else ()
    return {each.turn: each.at for each in (*rows, *await imported.messages(db, pair, among))}
