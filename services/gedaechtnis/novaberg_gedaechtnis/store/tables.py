"""Short-term entries, long-term nodes and their edges."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from novaberg_gedaechtnis.store.vectors import Embedding
from novaberg_models.encoder import DIMENSIONS

metadata = sa.MetaData()
_moment = sa.DateTime(timezone=True)


def _episode_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("gesagt", _moment, nullable=False),
        sa.Column("beobachter", sa.Text, nullable=False),
        sa.Column("inhalt", sa.Text, nullable=False),
        sa.Column("themen", ARRAY(sa.Text), nullable=False),
        sa.Column("topic_keys", ARRAY(sa.Text), nullable=False),
        sa.Column("entitaeten", ARRAY(sa.Uuid), nullable=False),
        sa.Column("entry_id", sa.Uuid),
        sa.Column("zeit", JSONB(none_as_null=True)),
        sa.Column("zeit_start", _moment),
        sa.Column("labels", JSONB, nullable=False),
        sa.Column("embedding", Embedding(DIMENSIONS), nullable=False),
    ]


EPISODE_COLUMNS = [column.name for column in _episode_columns()]

# An expired entry stays, so that a question about its period still finds it.
kzg = sa.Table(
    "kzg",
    metadata,
    *_episode_columns(),
    sa.Column("salienz_eingang", sa.Double, nullable=False),
    sa.Column("haeufigkeit", sa.Integer, nullable=False),
    sa.Column("verfaellt", _moment, nullable=False),
    sa.Column("node_id", sa.Uuid),
)

lzg = sa.Table(
    "lzg",
    metadata,
    *_episode_columns(),
    sa.Column("gewicht_roh", sa.Double, nullable=False),
    sa.Column("basis", sa.Double, nullable=False),
    sa.Column("haeufigkeit", sa.Integer, nullable=False),
    sa.Column("verstaerkt_am", _moment, nullable=False),
)

edges = sa.Table(
    "edges",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("von", sa.Uuid, primary_key=True),
    sa.Column("nach", sa.Uuid, primary_key=True),
    sa.Column("gewicht", sa.Double, nullable=False),
    sa.Column("faktor", sa.Double, nullable=False),
    sa.Column("tiefe", sa.Double, nullable=False),
    sa.Column("schichten", sa.Integer, nullable=False),
)
