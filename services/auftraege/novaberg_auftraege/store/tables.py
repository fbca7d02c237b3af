"""The table of items, and its projection."""

from pathlib import Path

import sqlalchemy as sa

from novaberg_auftraege.domain.keys import is_list, note_key, text_key
from novaberg_contracts import Envelope
from novaberg_contracts.auftraege import ItemWritten
from novaberg_contracts.forgetting import ItemsForgotten
from novaberg_mesh import Db, Store

items = sa.Table(
    "items",
    sa.MetaData(),
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("aktuell", sa.Boolean, nullable=False),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("zustand", sa.Text, nullable=False),
    sa.Column("liste", sa.Boolean, nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    # The order of creation within the pair, which every version of an item shares.
    sa.Column("platz", sa.Integer, nullable=False),
    sa.Column("name_key", sa.Text, nullable=False),
    sa.Column("text_key", sa.Text, nullable=False),
    sa.Column("themen_key", sa.Text, nullable=False),
    sa.Column("item", sa.Text, nullable=False),
    sa.Index("items_current", "pair", "agent", "platz", postgresql_where=sa.text("aktuell")),
    sa.Index("items_by_place", "pair", "platz"),
    sa.Index("items_by_turn", "pair", "turn"),
)
store = Store(items.metadata, Path(__file__).parent / "migrations")


@store.on(ItemWritten)
async def add_version(event: ItemWritten, envelope: Envelope, db: Db) -> None:
    item, of_pair = event.item, items.c.pair == envelope.pair
    retire = items.update().where(of_pair, items.c.id == item.id, items.c.aktuell)
    platz = (await db.execute(retire.values(aktuell=False).returning(items.c.platz))).scalar()
    following = sa.select(sa.func.coalesce(sa.func.max(items.c.platz), 0) + 1).where(of_pair)
    await db.execute(
        items.insert().values(
            pair=envelope.pair,
            id=item.id,
            version=item.version,
            aktuell=True,
            agent=item.agent,
            zustand=item.zustand,
            liste=is_list(item),
            turn=envelope.turn,
            platz=platz or following.scalar_subquery(),
            name_key=note_key(item.name),
            text_key=text_key(item.note.inhalt),
            themen_key=text_key(" ".join(item.themen)),
            item=item.model_dump_json(),
        )
    )


@store.on(ItemsForgotten)
async def drop_versions(event: ItemsForgotten, envelope: Envelope, db: Db) -> None:
    for item_id, version in event.versions.items():
        of_item = items.delete().filter_by(pair=envelope.pair, id=item_id)
        await db.execute(of_item.where(items.c.version < version))
