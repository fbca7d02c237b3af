"""Create the table of items."""

import sqlalchemy as sa
from alembic import op

revision = "auftraege_0001"
down_revision = None


def upgrade() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm SCHEMA public")
    op.create_table(
        "items",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("aktuell", sa.Boolean, nullable=False),
        sa.Column("agent", sa.Text, nullable=False),
        sa.Column("zustand", sa.Text, nullable=False),
        sa.Column("liste", sa.Boolean, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("platz", sa.Integer, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("text_key", sa.Text, nullable=False),
        sa.Column("themen_key", sa.Text, nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Index("items_current", "pair", "agent", "platz", postgresql_where=sa.text("aktuell")),
        sa.Index("items_by_place", "pair", "platz"),
    )
