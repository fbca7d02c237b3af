"""The imported texts, which stand before the transcript as turns below zero."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from pydantic import AwareDatetime

from novaberg_contracts import Envelope, Value
from novaberg_contracts.forgetting import TranscriptCleaned
from novaberg_contracts.gateway import StoredMessage
from novaberg_contracts.imports import (
    ImportedText,
    ImportedTexts,
    Quelle,
    TextsImported,
    TextsWithdrawn,
    is_imported,
)
from novaberg_gateway.domain.forgetting import Spoken
from novaberg_gateway.store.tables import imported, turns
from novaberg_mesh import Db

UNNEEDED = ["perception", "ei_calc"]
"""A part has been imported even if these failed in its turn."""

_c = imported.c
_WITH_PART = imported.join(turns, (turns.c.pair == _c.pair) & (turns.c.turn == _c.part))
_IS_DONE = sa.func.coalesce(
    turns.c.failed.bool_op("<@")(sa.literal(UNNEEDED, turns.c.failed.type)), False
)


class Import(Value):
    id: UUID
    quelle: Quelle
    at: AwareDatetime
    total: int
    done: int
    """Fewer than `total` while it runs, and if it was cut short."""


@dataclass(frozen=True, slots=True)
class Known:
    """A text that was imported before."""

    turn: int
    key: str
    uid: str
    contact: UUID | None
    card: str
    """Empty for a message."""
    cleaned: bool
    """Something of it was forgotten."""
    is_done: bool
    is_running: bool


async def add(event: TextsImported, envelope: Envelope, db: Db) -> None:
    shared = event.model_dump(exclude={"texts"})
    shared |= {"pair": envelope.pair, "part": envelope.turn, "cleaned": False}
    await db.execute(imported.insert(), [shared | text.model_dump() for text in event.texts])


async def remove(event: TextsWithdrawn, envelope: Envelope, db: Db) -> None:
    await db.execute(imported.delete().where(_c.pair == envelope.pair, _c.turn.in_(event.turns)))


async def clean(event: TranscriptCleaned, envelope: Envelope, db: Db) -> None:
    """The row stays, so that reading its file again does not bring the words back."""
    for among, text in ((event.emptied, ""), *(([r.turn], r.text) for r in event.replaced)):
        if own := list(filter(is_imported, among)):
            rows = imported.update().where(_c.pair == envelope.pair, _c.turn.in_(own))
            await db.execute(rows.values(text=text, cleaned=True))


async def imports_of(db: Db, pair: str) -> list[Import]:
    """The newest first."""
    query = sa.select(
        _c.import_id.label("id"),
        _c.quelle,
        _c.total,
        sa.func.min(turns.c.accepted).label("at"),
        sa.func.count().filter(_IS_DONE).label("done"),
    ).select_from(_WITH_PART)
    query = query.where(_c.pair == pair).group_by(_c.import_id, _c.quelle, _c.total)
    rows = await db.execute(query.order_by(sa.func.min(_c.turn).desc()))
    return [Import.model_validate(row) for row in rows.mappings()]


async def known(db: Db, pair: str) -> list[Known]:
    card = sa.case((_c.contact.is_not(None), _c.text), else_="")
    query = sa.select(
        *_c["turn", "key", "uid", "contact"], card, _c.cleaned, _IS_DONE, turns.c.settled.is_(None)
    ).select_from(_WITH_PART)
    return [Known(*row) for row in await db.execute(query.where(_c.pair == pair).order_by(_c.turn))]


async def lengths(db: Db, pair: str, import_id: UUID) -> dict[int, int]:
    """By turn, in order."""
    query = sa.select(_c.turn, sa.func.length(_c.text)).filter_by(pair=pair, import_id=import_id)
    return {row[0]: row[1] for row in await db.execute(query.order_by(_c.turn))}


async def part(db: Db, pair: str, first: int, last: int) -> ImportedTexts:
    query = imported.select().where(_c.pair == pair, _c.turn.between(first, last), ~_c.cleaned)
    rows = (await db.execute(query.order_by(_c.turn))).mappings().all()
    if not rows:
        return ImportedTexts()
    texts = tuple(map(ImportedText.model_validate, rows))
    return ImportedTexts(quelle=rows[0]["quelle"], zone=rows[0]["zone"], texts=texts)


async def page(
    db: Db, pair: str, after: int | None, period: tuple[datetime, datetime] | None, limit: int
) -> list[Spoken]:
    """A contact was told in no period."""
    query = sa.select(*_c["turn", "at", "text", "contact"]).where(_c.pair == pair, _c.text != "")
    query = query.where(_c.turn > after) if after else query
    query = query.where(_c.at.between(*period), _c.contact.is_(None)) if period else query
    rows = await db.execute(query.order_by(_c.turn).limit(limit))
    return [Spoken(row.turn, row.at, row.text, "", (), row.contact is not None) for row in rows]


async def messages(db: Db, pair: str, among: Collection[int]) -> list[StoredMessage]:
    if not (own := list(filter(is_imported, among))):
        return []
    query = sa.select(*_c["turn", "at", "zone", "text"], _c.contact.is_not(None).label("is_card"))
    rows = await db.execute(query.where(_c.pair == pair, _c.turn.in_(own), _c.text != ""))
    return [StoredMessage.model_validate(row) for row in rows.mappings()]


async def cleaned_among(db: Db, pair: str, among: Collection[int]) -> set[int]:
    """With those that were withdrawn."""
    if not (own := set(filter(is_imported, among))):
        return set()
    whole = sa.select(_c.turn).where(_c.pair == pair, _c.turn.in_(own), ~_c.cleaned)
    return own - set((await db.execute(whole)).scalars())
