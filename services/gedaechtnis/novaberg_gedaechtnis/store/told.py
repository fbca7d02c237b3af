"""Reads of the user's passages, whatever their state."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any

import numpy as np
import sqlalchemy as sa

from novaberg_contracts.emotions import EMOTIONS
from novaberg_contracts.gedaechtnis import Episode, ListMemories
from novaberg_gedaechtnis.domain.about import keys_for
from novaberg_gedaechtnis.domain.passages import Passage
from novaberg_gedaechtnis.domain.search.index import Indexed
from novaberg_gedaechtnis.store.tables import backlog, passages
from novaberg_mesh import Db

_c = passages.c
_OF_PAIR = _c.pair == sa.bindparam("pair")
_IS_TOLD = sa.and_(_OF_PAIR, _c.telling.is_not(None))
_TOLD_TO_HER = _c.turn > 0
"""Nothing that was imported is a plan to follow up, or has a feeling."""
_IS_CARD = _c.telling["quelle"].astext.is_not_distinct_from("Kontakte")
_PASSAGES = sa.select(*_c[*Episode.model_fields, "salienz_eingang", "plan_stand", "ueberholt"])
_TOLD = _PASSAGES.where(_IS_TOLD)
_IN_ORDER = (_c.turn, _c.telling["start"].as_integer())
_DATED = _TOLD.where(
    _TOLD_TO_HER,
    _c.zeit.is_not(None),
    _c.zeit_start.between(sa.bindparam("start"), sa.bindparam("end")),
    _c.zeit_start > _c.gesagt - sa.text("interval '1 day'"),
    _c.plan_stand.is_distinct_from("hinfaellig"),
).order_by(_c.zeit_start, _c.turn.desc())
_FIRST_DATED = _DATED.limit(200)
_TO_INDEX = (
    sa.select(
        *_c["id", "turn", "inhalt", "gesagt", "zeit_start"],
        _c.telling["personen"].label("personen"),
        _IS_CARD.label("is_card"),
        sa.func.halfvec_send(_c.embedding).label("embedding"),
    )
    .where(_IS_TOLD, _c.turn.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(*_IN_ORDER)
)
_HALFVEC_HEADER = 4


async def of_turns(db: Db, pair: str, turns: Collection[int]) -> list[Passage]:
    return await _read(db, _TOLD.where(_c.turn.in_(turns)).order_by(*_IN_ORDER), pair=pair)


async def newest(db: Db, pair: str, wanted: ListMemories, offset: int, limit: int) -> list[Passage]:
    """Those of one message keep their order."""
    query = _TOLD.where(*_filters(wanted))
    query = query.order_by(_c.gesagt.desc(), _c.turn.desc(), _IN_ORDER[1])
    return await _read(db, query.offset(offset).limit(limit), pair=pair)


async def said_between(db: Db, pair: str, start: datetime, end: datetime) -> list[Passage]:
    """At most a thousand, the most salient first."""
    query = _TOLD.where(_c.gesagt >= start, _c.gesagt < end, ~_IS_CARD)
    return await _read(
        db, query.order_by(_c.salienz_eingang.desc(), *_IN_ORDER).limit(1000), pair=pair
    )


async def announced_for(db: Db, pair: str, start: datetime, end: datetime) -> list[Passage]:
    """Those that spoke of a time in this period before it came, and still hold."""
    return await _read(db, _FIRST_DATED, pair=pair, start=start, end=end)


async def episodes_of(db: Db, pair: str, turns: Collection[int]) -> list[Episode]:
    """All that is kept of the user's words in these turns, also by format 1."""
    query = _PASSAGES.where(_OF_PAIR, _c.beobachter == "user", _c.turn.in_(turns))
    rows = await db.execute(query.order_by(_c.id), {"pair": pair})
    return [Episode.model_validate(row._mapping) for row in rows]


async def digests(db: Db, pair: str, turns: int) -> list[tuple[int, int]]:
    """For each run of that many turns, its number and a sum that changes with its passages."""
    # Postgres would round the turns below zero up.
    run = sa.cast(sa.func.floor(_c.turn / float(turns)), sa.Integer).label("run")
    query = sa.select(run, sa.func.sum(sa.func.uuid_hash(_c.id))).where(_IS_TOLD)
    rows = await db.execute(query.group_by("run").order_by("run"), {"pair": pair})
    return [(number, digest) for number, digest in rows]


async def to_index(db: Db, pair: str, first: int, last: int) -> list[Indexed]:
    rows = await db.execute(_TO_INDEX, {"pair": pair, "first": first, "last": last})
    return [
        Indexed(
            id=row.id,
            turn=row.turn,
            text=row.inhalt,
            people=[person["keys"] for person in row.personen],
            days=(row.gesagt, row.zeit_start or row.gesagt),
            vector=np.frombuffer(row.embedding, ">f2", offset=_HALFVEC_HEADER),
            is_card=row.is_card,
        )
        for row in rows
    ]


async def unread_turns(db: Db, pair: str, limit: int) -> Sequence[int]:
    query = sa.select(backlog.c.turn).where(backlog.c.pair == pair).order_by(backlog.c.turn.desc())
    return (await db.execute(query.limit(limit))).scalars().all()


async def pairs_with_backlog(db: Db) -> Sequence[str]:
    return (await db.execute(sa.select(backlog.c.pair).distinct().limit(100))).scalars().all()


def _filters(wanted: ListMemories) -> Iterator[sa.ColumnElement[bool]]:
    yield from map(_holds, wanted.suche.split())
    if wanted.gefuehl:
        felt = [name for name, emotion in EMOTIONS.items() if emotion.group == wanted.gefuehl]
        yield _c.labels["emotion"].astext.in_(felt)
    if wanted.kontakte is not None:
        yield _IS_CARD if wanted.kontakte else ~_IS_CARD
    if wanted.seit:
        yield _c.gesagt >= wanted.seit
    if wanted.vor:
        yield _c.gesagt < wanted.vor
    if about := wanted.about:
        people = _c.telling["personen"]
        keyed = (people.contains([{"keys": [key]}]) for key in sorted(keys_for(about)))
        yield sa.or_(sa.false(), *keyed, *map(_holds, about.names))


def _holds(text: str) -> sa.ColumnElement[bool]:
    """In either case. Postgres's own folding skips umlauts under the C locale."""
    cases = ({char, char.lower(), char.upper()} for char in text)
    return _c.inhalt.regexp_match(
        "".join(f"(?:{'|'.join(map(re.escape, sorted(c)))})" for c in cases)
    )


async def _read(db: Db, query: sa.Select[*tuple[Any, ...]], **parameters: object) -> list[Passage]:
    return [
        Passage(
            Episode.model_validate(row._mapping),
            row.salienz_eingang,
            row.plan_stand,
            tuple(row.ueberholt or ()),
        )
        for row in await db.execute(query, parameters)
    ]
