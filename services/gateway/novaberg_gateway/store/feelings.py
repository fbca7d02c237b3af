"""How the user's messages felt, as she read them or the user corrected them."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from pydantic import AwareDatetime
from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope, Value
from novaberg_contracts.ei_calc import NovaState, UserState
from novaberg_contracts.gateway import FeelingCorrected
from novaberg_gateway.domain.diary import Felt, as_corrected
from novaberg_gateway.store.tables import corrections, turns
from novaberg_mesh import Db


class Moment(Value):
    turn: int
    at: AwareDatetime
    text: str
    user: UserState
    nova: NovaState
    gelesen: str | None = None
    """What she had read, if the user has corrected it."""


_c = turns.c
_PERCEIVED = _c.outcome["user"]["perception"]
_FELT = (
    sa.select(_c.at, _c.zone, corrections.c.emotion.label("corrected"))
    .outerjoin_from(
        turns, corrections, (corrections.c.pair == _c.pair) & (corrections.c.turn == _c.turn)
    )
    .where(_c.pair == sa.bindparam("pair"), _c.text != "", ~_c.withheld, _PERCEIVED.is_not(None))
)
_MOMENTS = _FELT.add_columns(_c.turn, _c.text, _c.outcome).where(
    sa.func.jsonb_typeof(_c.outcome["nova"]) == "object"
)
_ANY_ZONE = timedelta(hours=14)


async def between(db: Db, pair: str, first: date, last: date) -> list[Felt]:
    labels = _PERCEIVED["emotion"].astext.label("read"), _PERCEIVED["arousal"].label("arousal")
    rows = await db.execute(_FELT.add_columns(*labels).where(_near(first, last)), {"pair": pair})
    felt = (Felt(_day(row), *as_corrected(row.read, row.arousal, row.corrected)) for row in rows)
    return [each for each in felt if first <= each.day <= last]


async def last_day_before(db: Db, pair: str, day: date) -> date | None:
    """On which something was said."""
    midnight, given = datetime.combine(day, time(), UTC), {"pair": pair}
    doubtful = _FELT.where(_c.at.between(midnight - _ANY_ZONE, midnight + _ANY_ZONE))
    certain = _FELT.where(_c.at < midnight - _ANY_ZONE).order_by(_c.at.desc()).limit(1)
    rows = [*await db.execute(doubtful, given), *await db.execute(certain, given)]
    return max((each for each in map(_day, rows) if each < day), default=None)


async def of_day(db: Db, pair: str, day: date) -> list[Moment]:
    query = _MOMENTS.where(_near(day, day)).order_by(_c.at, _c.turn)
    return [_moment(row) for row in await db.execute(query, {"pair": pair}) if _day(row) == day]


async def newest(db: Db, pair: str, before: int | None, limit: int) -> list[Moment]:
    query = _MOMENTS.where(_c.turn <= before - 1) if before else _MOMENTS
    rows = await db.execute(query.order_by(_c.turn.desc()).limit(limit), {"pair": pair})
    return list(map(_moment, rows))


async def correct(event: FeelingCorrected, envelope: Envelope, db: Db) -> None:
    row = insert(corrections).values(pair=envelope.pair, turn=event.turn, emotion=event.emotion)
    key = corrections.primary_key
    await db.execute(row.on_conflict_do_update(index_elements=key, set_={"emotion": event.emotion}))


def _near(first: date, last: date) -> sa.ColumnElement[bool]:
    start, end = datetime.combine(first, time.min, UTC), datetime.combine(last, time.max, UTC)
    return _c.at.between(start - _ANY_ZONE, end + _ANY_ZONE)


def _day(row: Any) -> date:
    at: datetime = row.at
    return at.astimezone(ZoneInfo(row.zone)).date()


def _moment(row: Any) -> Moment:
    user = UserState.model_validate(row.outcome["user"])
    read = user.perception
    emotion, arousal = as_corrected(read.emotion, read.arousal, row.corrected)
    felt = read.model_copy(update={"emotion": emotion, "arousal": arousal})
    return Moment(
        turn=row.turn,
        at=row.at,
        text=row.text,
        user=user.model_copy(update={"perception": felt}),
        nova=row.outcome["nova"],
        gelesen=read.emotion if row.corrected not in (None, read.emotion) else None,
    )
