"""Pairs, turns, users and tokens."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "gateway_0001"
down_revision = None


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "pairs",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("user", sa.Text, nullable=False),
        sa.Column("character", sa.Text, nullable=False),
        sa.Column("zone", sa.Text),
        sa.Column("clock", moment),
        sa.Column("active", moment),
        sa.Column("wake_at", moment),
        sa.UniqueConstraint("user", "character"),
    )
    op.create_index("pairs_wake_at", "pairs", ["wake_at"], postgresql_where="wake_at IS NOT NULL")
    op.create_table(
        "turns",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("at", moment, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("input", JSONB, nullable=False),
        sa.Column("message_id", sa.Text),
        sa.Column("text", sa.Text),
        sa.Column("reply", sa.Text),
        sa.Column("outcome", JSONB),
        sa.Column("failed", sa.ARRAY(sa.Text)),
        sa.Column("withheld", sa.Boolean, nullable=False),
        sa.Column("accepted", moment, nullable=False),
        sa.Column("admitted", moment),
        sa.Column("replied", moment),
        sa.Column("settled", moment),
        sa.UniqueConstraint("pair", "message_id"),
    )
    op.create_index(
        "turns_unsettled", "turns", ["pair", "turn"], postgresql_where="settled IS NULL"
    )
    op.create_table(
        "users",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("salt", sa.Uuid, nullable=False),
        sa.Column("created", moment, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("hash", sa.LargeBinary, unique=True),
        sa.Column("link", sa.LargeBinary, unique=True),
        sa.Column("device", sa.Text),
        sa.Column("user", sa.Text, sa.ForeignKey("users.name", ondelete="CASCADE"), nullable=False),
        sa.Column("operator", sa.Boolean, nullable=False),
        sa.Column("created", moment, nullable=False),
        sa.Column("revoked", moment),
    )
    op.create_table(
        "site",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("url", sa.Text, nullable=False),
    )
