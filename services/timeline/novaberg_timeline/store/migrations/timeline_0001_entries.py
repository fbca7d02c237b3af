"""Entries and their versions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

revision = "timeline_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "entries",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("typ", sa.Text, nullable=False),
        sa.Column("aktiv", sa.Boolean, nullable=False),
        sa.Column("start", sa.DateTime(timezone=True), nullable=False),
        sa.Column("vorbei_ab", sa.DateTime(timezone=True), nullable=False),
        sa.Column("faellig", sa.DateTime(timezone=True)),
        sa.Column("title_words", sa.Text, nullable=False),
        sa.Column("search_text", sa.Text, nullable=False),
        sa.Column("people", ARRAY(sa.Text), nullable=False),
        sa.Column("serie_id", sa.Uuid),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Index("entries_by_time", "pair", "vorbei_ab", "start"),
        sa.Index(
            "entries_by_due", "pair", "faellig", postgresql_where=sa.text("faellig IS NOT NULL")
        ),
        sa.Index("entries_with_people", "pair", postgresql_where=sa.text("people <> '{}'")),
    )

    op.create_table(
        "versions",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Index("versions_by_turn", "pair", "turn"),
    )
