"""Writes the transcript from the gateway's events."""

from pathlib import Path

import sqlalchemy as sa

from novaberg_contracts import Envelope
from novaberg_contracts.gateway import (
    InputAccepted,
    Message,
    PairOpened,
    Replied,
    TurnAdmitted,
    TurnSettled,
    TurnsWithheld,
)
from novaberg_gateway.store.tables import pairs, projected, turns
from novaberg_mesh import Db, Store

store = Store(projected, Path(__file__).parent / "migrations")

# Built once: each takes the columns to set from its parameters.
_UPDATE_PAIR = pairs.update().where(pairs.c.pair == sa.bindparam("of_pair"))
_UPDATE_TURN = turns.update().where(
    turns.c.pair == sa.bindparam("of_pair"), turns.c.turn == sa.bindparam("of_turn")
)


async def _set_turn(envelope: Envelope, db: Db, **columns: object) -> None:
    await db.execute(_UPDATE_TURN, {"of_pair": envelope.pair, "of_turn": envelope.turn, **columns})


@store.on(PairOpened)
async def open_pair(event: PairOpened, envelope: Envelope, db: Db) -> None:
    await db.execute(pairs.insert(), {"pair": envelope.pair, **event.model_dump()})


@store.on(InputAccepted)
async def queue_turn(event: InputAccepted, envelope: Envelope, db: Db) -> None:
    message = event.input if isinstance(event.input, Message) else None
    row = {
        "pair": envelope.pair,
        "turn": envelope.turn,
        "at": envelope.at,
        "zone": event.zone,
        "input": event.input.model_dump(mode="json"),
        "message_id": message and message.id,
        "text": message and message.text,
        "withheld": False,
        "accepted": envelope.recorded,
    }
    await db.execute(turns.insert(), row)
    pair = {"of_pair": envelope.pair, "zone": event.zone, "clock": envelope.at, "wake_at": None}
    await db.execute(_UPDATE_PAIR, {**pair, "active": envelope.recorded} if message else pair)


@store.on(TurnAdmitted)
async def admit_turn(_: TurnAdmitted, envelope: Envelope, db: Db) -> None:
    await _set_turn(envelope, db, admitted=envelope.recorded)


@store.on(Replied)
async def store_reply(event: Replied, envelope: Envelope, db: Db) -> None:
    outcome = event.model_dump(mode="json", include={"user", "nova", "recalled"})
    outcome["frage"] = event.reply.frage and event.reply.frage.model_dump(mode="json")
    if event.reply.erinnert:
        outcome["erinnert"] = [reminder.entry.titel for reminder in event.reply.erinnert]
    await _set_turn(
        envelope, db, reply=event.reply.text, outcome=outcome, replied=envelope.recorded
    )


@store.on(TurnsWithheld)
async def withhold_turns(event: TurnsWithheld, envelope: Envelope, db: Db) -> None:
    named = turns.update().where(turns.c.pair == envelope.pair, turns.c.turn.in_(event.turns))
    await db.execute(named.values(withheld=True))


@store.on(TurnSettled)
async def settle_turn(event: TurnSettled, envelope: Envelope, db: Db) -> None:
    await _set_turn(envelope, db, failed=list(event.failed), settled=envelope.recorded)
    await db.execute(_UPDATE_PAIR, {"of_pair": envelope.pair, "wake_at": event.wake_at})
