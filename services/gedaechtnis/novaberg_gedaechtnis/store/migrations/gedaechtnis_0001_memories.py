"""Short-term entries, long-term nodes and their edges."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from pgvector.sqlalchemy import HALFVEC
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "gedaechtnis_0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)


def _episode() -> list[sa.Column[Any]]:
    return [
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("gesagt", MOMENT, nullable=False),
        sa.Column("beobachter", sa.Text, nullable=False),
        sa.Column("inhalt", sa.Text, nullable=False),
        sa.Column("themen", ARRAY(sa.Text), nullable=False),
        sa.Column("topic_keys", ARRAY(sa.Text), nullable=False),
        sa.Column("entitaeten", ARRAY(sa.Uuid), nullable=False),
        sa.Column("entry_id", sa.Uuid),
        sa.Column("zeit", JSONB),
        sa.Column("zeit_start", MOMENT),
        sa.Column("labels", JSONB, nullable=False),
        sa.Column("embedding", HALFVEC(384), nullable=False),
    ]


def upgrade() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
    op.create_table(
        "kzg",
        *_episode(),
        sa.Column("salienz_eingang", sa.Double, nullable=False),
        sa.Column("haeufigkeit", sa.Integer, nullable=False),
        sa.Column("verfaellt", MOMENT, nullable=False),
        sa.Column("node_id", sa.Uuid),
    )
    op.create_index(
        "kzg_unpromoted", "kzg", ["pair", "verfaellt"], postgresql_where="node_id IS NULL"
    )
    op.create_index("kzg_gesagt", "kzg", ["pair", "gesagt"])
    op.create_table(
        "lzg",
        *_episode(),
        sa.Column("gewicht_roh", sa.Double, nullable=False),
        sa.Column("basis", sa.Double, nullable=False),
        sa.Column("haeufigkeit", sa.Integer, nullable=False),
        sa.Column("verstaerkt_am", MOMENT, nullable=False),
    )
    op.create_index("lzg_turn", "lzg", ["pair", "turn"])
    op.create_index("lzg_zeit", "lzg", ["pair", "zeit_start"], postgresql_where="zeit IS NOT NULL")
    op.create_index("lzg_entitaeten", "lzg", ["entitaeten"], postgresql_using="gin")
    op.create_index("lzg_topics", "lzg", ["topic_keys"], postgresql_using="gin")
    op.execute("CREATE INDEX lzg_nearest ON lzg USING hnsw (embedding halfvec_cosine_ops)")
    for table in ("kzg", "lzg"):
        op.create_index(
            f"{table}_entry", table, ["entry_id"], postgresql_where="entry_id IS NOT NULL"
        )
        # A search reads every embedding, so they stay in the row.
        op.execute(f"ALTER TABLE {table} ALTER embedding SET STORAGE MAIN")
    op.create_table(
        "edges",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("von", sa.Uuid, primary_key=True),
        sa.Column("nach", sa.Uuid, primary_key=True),
        sa.Column("gewicht", sa.Double, nullable=False),
        sa.Column("faktor", sa.Double, nullable=False),
        sa.Column("tiefe", sa.Double, nullable=False),
        sa.Column("schichten", sa.Integer, nullable=False),
    )
    op.create_index("edges_heaviest", "edges", ["pair", "von", "gewicht"])
