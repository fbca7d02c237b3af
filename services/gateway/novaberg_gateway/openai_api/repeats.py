"""Whether a message is new, or comes again with "regenerate", "continue" or a retry.

The protocol gives a message no id, so its place in the chat stands in for one.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from novaberg_gateway.openai_api.history import Said
from novaberg_gateway.store.tables import turns
from novaberg_mesh import Db

OPENING_REPEATS_FOR = timedelta(minutes=15)


@dataclass(frozen=True)
class Earlier:
    turn: int
    text: str | None
    accepted: datetime


@dataclass(frozen=True)
class Placed:
    repeats: int | None
    """The turn that the message has had already."""
    message_id: str
    """Otherwise its id, which two requests at once agree on."""
    after: int
    """Its reply comes after this turn."""


async def place(db: Db, pair: str, said: Said) -> Placed:
    async def newest(condition: sa.ColumnElement[bool]) -> Earlier | None:
        query = sa.select(turns.c.turn, turns.c.text, turns.c.accepted).where(condition)
        query = query.filter_by(pair=pair).order_by(turns.c.turn.desc()).limit(1)
        row = (await db.execute(query)).first()
        return Earlier(*row) if row else None

    latest = await newest(turns.c.input["art"].astext != "tick")
    same = await newest(turns.c.message_id.startswith(said.mark))
    previous = None
    if same and said.previous:
        previous = await newest(turns.c.message_id.startswith(said.previous))
    repeats = repeated_turn(said, same, previous, latest, datetime.now(UTC))
    after = repeats - 1 if repeats else latest.turn if latest else 0
    return Placed(repeats, f"{said.mark}-{same.turn if same else 0}", after)


def repeated_turn(
    said: Said,
    same: Earlier | None,
    previous: Earlier | None,
    latest: Earlier | None,
    now: datetime,
) -> int | None:
    """`same` and `previous` are the newest turns with the message's marks."""
    if said.answered and latest and latest.text == said.text:
        return latest.turn
    if same is None:
        return None
    if said.previous or said.answered:
        # If the message before it was said anew, this is another chat that runs the same way.
        return same.turn if previous is None or previous.turn < same.turn else None
    # Any two chats may open alike, and "Was steht heute an?" must not get yesterday's answer.
    is_last = latest is None or latest.turn <= same.turn
    return same.turn if is_last and abs(now - same.accepted) < OPENING_REPEATS_FOR else None
