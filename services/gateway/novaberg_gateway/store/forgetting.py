"""Reads the transcript for a request to forget, and cleans it."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from novaberg_contracts import Envelope
from novaberg_contracts.forgetting import InputsEmptied, TranscriptCleaned
from novaberg_contracts.perception import Perception
from novaberg_gateway.domain.closing import WITHHELD
from novaberg_gateway.domain.forgetting import Spoken
from novaberg_gateway.store import imported
from novaberg_gateway.store.tables import turns
from novaberg_german.forgetting.pieces import tidied
from novaberg_mesh import Db

PAGE = 1000
"""A query must be answered within seconds, however long the transcript is."""

_c = turns.c
_TEXT = sa.case((_c.text.is_not(None), _c.input["text"].astext), else_="")
_ART = _c.input["art"].astext
_BARE = {"edit": {"art": "edit"}, "recherche": {"art": "recherche", "text": "", "quelle": ""}}
_IS_LEFT_OVER = _c.withheld & (_c.text != "") & _c.settled.is_not(None)
_SPOKEN = sa.select(
    _c.turn, _c.at, _TEXT, sa.func.coalesce(_c.reply, ""), _c.outcome["recalled"]
).where(_c.pair == sa.bindparam("pair"), ~_c.withheld, _c.admitted.is_not(None))


async def page(
    db: Db, pair: str, after: int, period: tuple[datetime, datetime] | None = None
) -> tuple[list[Spoken], int | None]:
    """The imported texts, then the turns that were answered; and where the next page begins."""
    if after <= 0 and (texts := await imported.page(db, pair, after or None, period, PAGE)):
        return texts, texts[-1].turn
    query = _SPOKEN.where(_c.turn > after, _c.replied.is_not(None))
    query = query.where(_c.at.between(*period)) if period else query
    found = await _read(db, pair, query.order_by(_c.turn).limit(PAGE))
    return found, found[-1].turn if len(found) == PAGE else None


async def texts(db: Db, pair: str, among: Collection[int]) -> dict[int, str]:
    found = await _read(db, pair, _SPOKEN.where(_c.turn.in_(among))) if among else []
    return {each.turn: each.text for each in found} | {
        each.turn: each.text for each in await imported.messages(db, pair, among)
    }


async def clean(event: TranscriptCleaned, envelope: Envelope, db: Db) -> None:
    async def update(
        among: Collection[int], *conditions: sa.ColumnElement[bool], **values: object
    ) -> None:
        if among:
            rows = turns.update().where(_c.pair == envelope.pair, _c.turn.in_(among), *conditions)
            await db.execute(rows.values(values))

    await imported.clean(event, envelope, db)
    for among, text in ((event.emptied, ""), *(([r.turn], r.text) for r in event.replaced)):
        said = _c.input.concat(_json(text=text))
        await update(among, _c.text.is_not(None), input=said, text=tidied(text))
    await update(event.recalls, outcome=_c.outcome.concat(_json(recalled=[])))
    changed = (*event.emptied, *(each.turn for each in event.replaced))
    outcome: sa.ColumnElement[object] = _c.outcome
    for label in Perception.TOPIC:
        path = sa.literal(["user", "perception", label], sa.ARRAY(sa.Text))
        outcome = outcome.op("#-", return_type=JSONB)(path)
    await update(changed, outcome=outcome)
    bare = _c.outcome.op("-", return_type=JSONB)(
        sa.literal(["erinnert", "quellen"], sa.ARRAY(sa.Text))
    )
    outcome = bare.concat(_json(recalled=[], frage=None, cleaned=True))
    await update((*changed, *event.replies), _c.reply != "", reply=WITHHELD, outcome=outcome)
    await update(event.replies, _c.text.is_(None), withheld=True)


async def empty(event: InputsEmptied, envelope: Envelope, db: Db) -> None:
    await clean(TranscriptCleaned(emptied=event.turns), envelope, db)
    for art, bare in _BARE.items():
        rows = turns.update().where(_c.pair == envelope.pair, _c.turn.in_(event.turns), art == _ART)
        await db.execute(rows.values(input=bare))


async def to_empty(db: Db, pair: str, after: int, through: int) -> tuple[int, ...]:
    """The turns that keep words only until erasure: withheld messages, edits and research."""
    is_filled = sa.or_(*((art == _ART) & (_c.input != bare) for art, bare in _BARE.items()))
    query = sa.select(_c.turn).where(
        _c.pair == pair, _c.turn.between(after + 1, through), _IS_LEFT_OVER | is_filled
    )
    return tuple((await db.execute(query.order_by(_c.turn))).scalars())


async def withheld_with_words(db: Db) -> dict[str, int]:
    """By pair, the last such turn. Format 1 only hid what was forgotten."""
    query = sa.select(_c.pair, sa.func.max(_c.turn)).where(_IS_LEFT_OVER).group_by(_c.pair)
    return {row[0]: row[1] for row in await db.execute(query)}


def _json(**fields: object) -> sa.ColumnElement[object]:
    return sa.literal(fields, JSONB)


async def _read(db: Db, pair: str, query: sa.Executable) -> list[Spoken]:
    rows = await db.execute(query, {"pair": pair})
    return [
        Spoken(turn, at, text, reply, recalled or ()) for turn, at, text, reply, recalled in rows
    ]
