"""The table of stored properties, its projection and its reads."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from novaberg_contracts import Envelope
from novaberg_contracts.fakten import Merge
from novaberg_german.text.names import fold
from novaberg_mesh import Db, Store
from novaberg_sachlage.domain.situation import PropertiesChanged, StoredProperty

MOST_READ = 200

properties = sa.Table(
    "properties",
    sa.MetaData(),
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("traeger", sa.Text, primary_key=True),
    sa.Column("name_key", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("wert", sa.Text, nullable=False),
    sa.Column("sprecher", sa.Text, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("gesagt", sa.DateTime(timezone=True), nullable=False),
    sa.Column("fact_id", sa.Uuid),
)
store = Store(properties.metadata, Path(__file__).parent / "migrations")
_c = properties.c


async def read(
    db: Db, pair: str, bearers: Collection[str], since: datetime
) -> list[StoredProperty]:
    """Newest first."""
    if not bearers:
        return []
    rows = await db.execute(
        sa.select(properties)
        .where(_c.pair == pair, _c.traeger.in_(bearers), _c.gesagt > since)
        .order_by(_c.turn.desc(), _c.traeger, _c.name_key)
        .limit(MOST_READ)
    )
    return [StoredProperty.model_validate(row) for row in rows.mappings()]


async def read_all(db: Db, pair: str) -> list[StoredProperty]:
    rows = await db.execute(sa.select(properties).where(_c.pair == pair).order_by(_c.id))
    return [StoredProperty.model_validate(row) for row in rows.mappings()]


@store.on(PropertiesChanged)
async def project(event: PropertiesChanged, envelope: Envelope, db: Db) -> None:
    pair = envelope.pair
    if event.dropped or event.withheld:
        gone = _c.id.in_(event.dropped) | _c.turn.in_(event.withheld)
        await db.execute(properties.delete().where(_c.pair == pair, gone))
    if event.merge:
        await _merge(db, pair, event.merge)
    for stored in event.stored:
        await _put(db, {**stored.model_dump(), "pair": pair, "name_key": fold(stored.name)})


async def _merge(db: Db, pair: str, merge: Merge) -> None:
    retired = properties.delete().where(_c.pair == pair, _c.traeger == str(merge.retired))
    for row in (await db.execute(retired.returning(properties))).mappings().all():
        await _put(db, {**row, "traeger": str(merge.survivor)})


async def _put(db: Db, row: dict[str, object]) -> None:
    """The value stated later wins."""
    await db.execute(
        insert(properties)
        .values(row)
        .on_conflict_do_update(
            index_elements=list(properties.primary_key), set_=row, where=_c.turn <= row["turn"]
        )
    )
