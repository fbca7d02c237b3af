"""Imported contacts and messages."""

import sqlalchemy as sa
from alembic import op

revision = "gateway_0005"
down_revision = "gateway_0004"


def upgrade() -> None:
    op.create_table(
        "imported",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("import_id", sa.Uuid, nullable=False),
        sa.Column("quelle", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("part", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("contact", sa.Uuid),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("cleaned", sa.Boolean, nullable=False),
    )
