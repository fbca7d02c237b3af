"""Writes the transcript from the gateway's events."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa

from novaberg_contracts import Envelope
from novaberg_contracts.clock import ClockSetBack
from novaberg_contracts.forgetting import InputsEmptied, TranscriptCleaned
from novaberg_contracts.gateway import (
    FeelingCorrected,
    Input,
    InputAccepted,
    Message,
    PairOpened,
    Replied,
    TurnAdmitted,
    TurnSettled,
    TurnsWithheld,
)
from novaberg_contracts.imports import TextsImported, TextsWithdrawn
from novaberg_gateway.store import feelings, forgetting, imported
from novaberg_gateway.store.tables import pairs, projected, turns
from novaberg_mesh import Db, Store

store = Store(projected, Path(__file__).parent / "migrations")


def _given(table: sa.Table, *names: str) -> dict[str, sa.BindParameter[Any]]:
    # SQLAlchemy would set a column in both tables from a parameter of exactly its name.
    return {name: sa.bindparam(f"_{name}", type_=table.c[name].type) for name in names}


# One statement for each event, built once.
_PAIR = pairs.update().filter_by(**_given(pairs, "pair"))
_TURN = turns.update().filter_by(**_given(turns, "pair", "turn"))
_QUEUE = (
    turns.insert()
    .values(_given(turns, "pair", "turn", "at", "zone", "input", "message_id", "text", "accepted"))
    .values(withheld=False)
    .add_cte(
        _PAIR.values(_given(pairs, "zone", "clock"))
        .values(active=sa.func.coalesce(_given(pairs, "active")["active"], pairs.c.active))
        .values(wake_at=sa.null())
        .cte()
    )
)
_ADMIT = _TURN.values(_given(turns, "admitted"))
_REPLY = _TURN.values(_given(turns, "reply", "outcome", "replied"))
_SETTLE = _TURN.values(_given(turns, "failed", "settled")).add_cte(
    _PAIR.values(_given(pairs, "wake_at")).cte()
)


async def _write(db: Db, statement: sa.Executable, envelope: Envelope, **columns: object) -> None:
    columns = {"pair": envelope.pair, "turn": envelope.turn, **columns}
    await db.execute(statement, {f"_{name}": value for name, value in columns.items()})


def stored_input(input: Input) -> dict[str, Any]:
    """An edit goes without its defaults, so that a new field does not change the old rows."""
    return input.model_dump(mode="json", exclude_defaults=input.art == "edit")


@store.on(PairOpened)
async def open_pair(event: PairOpened, envelope: Envelope, db: Db) -> None:
    await db.execute(pairs.insert(), {"pair": envelope.pair, **event.model_dump()})


@store.on(InputAccepted)
async def queue_turn(event: InputAccepted, envelope: Envelope, db: Db) -> None:
    message = event.input if isinstance(event.input, Message) else None
    await _write(
        db,
        _QUEUE,
        envelope,
        at=envelope.at,
        clock=envelope.at,
        zone=event.zone,
        input=stored_input(event.input),
        message_id=message and message.id,
        text=message and message.text,
        accepted=envelope.recorded,
        active=message and envelope.recorded,
    )


@store.on(ClockSetBack)
async def set_back(event: ClockSetBack, envelope: Envelope, db: Db) -> None:
    own = pairs.update().filter_by(pair=envelope.pair)
    for rows, column in (
        (turns.update().filter_by(pair=envelope.pair), turns.c.at),
        (own, pairs.c.clock),
    ):
        await db.execute(
            rows.where(column > envelope.at, column <= event.was).values({column: envelope.at})
        )
    await db.execute(own.where(pairs.c.active > envelope.recorded).values(active=envelope.recorded))
    await db.execute(own.values(wake_at=event.wake_at))


@store.on(TurnAdmitted)
async def admit_turn(_: TurnAdmitted, envelope: Envelope, db: Db) -> None:
    await _write(db, _ADMIT, envelope, admitted=envelope.recorded)


@store.on(Replied)
async def store_reply(event: Replied, envelope: Envelope, db: Db) -> None:
    reply = event.reply
    outcome = event.model_dump(mode="json", include={"user", "nova", "recalled"})
    outcome["frage"] = reply.frage and reply.frage.model_dump(mode="json")
    if event.cleaned:
        outcome["cleaned"] = True
    if reply.quellen:
        outcome["quellen"] = list(reply.quellen)
    if reply.erinnert:
        outcome["erinnert"] = [reminder.entry.titel for reminder in reply.erinnert]
    await _write(db, _REPLY, envelope, reply=reply.text, outcome=outcome, replied=envelope.recorded)


@store.on(TurnsWithheld)
async def withhold_turns(event: TurnsWithheld, envelope: Envelope, db: Db) -> None:
    named = turns.update().where(turns.c.pair == envelope.pair, turns.c.turn.in_(event.turns))
    await db.execute(named.values(withheld=True))


store.on(TranscriptCleaned)(forgetting.clean)
store.on(InputsEmptied)(forgetting.empty)
store.on(TextsImported)(imported.add)
store.on(TextsWithdrawn)(imported.remove)
store.on(FeelingCorrected)(feelings.correct)


@store.on(TurnSettled)
async def settle_turn(event: TurnSettled, envelope: Envelope, db: Db) -> None:
    failed, now = list(event.failed), envelope.recorded
    await _write(db, _SETTLE, envelope, failed=failed, settled=now, wake_at=event.wake_at)
