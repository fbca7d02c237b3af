"""Pairs, inbox, outbox and dead letters."""

import sqlalchemy as sa
from alembic import op

revision = "mesh_0001"
down_revision = None


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "mesh_pairs",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text),
        sa.Column("joins", sa.Text),
        sa.Column("due", moment),
        sa.Column("sealed", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("mesh_pairs_due", "mesh_pairs", ["due"], postgresql_where="due IS NOT NULL")
    op.create_table(
        "mesh_inbox",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("pair", sa.Text, nullable=False),
    )
    op.create_table(
        "mesh_outbox",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("seq", sa.BigInteger, sa.Identity(), primary_key=True),
        sa.Column("id", sa.Uuid, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("queued", moment, nullable=False, server_default=sa.func.now()),
    )
    # These values live for a moment, so compressing them would only cost time.
    op.execute("ALTER TABLE mesh_outbox ALTER body SET STORAGE EXTERNAL")
    op.execute("ALTER TABLE mesh_pairs ALTER joins SET STORAGE EXTERNAL")
    op.create_table(
        "mesh_dead_letters",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("pair", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("error", sa.Text, nullable=False),
        sa.Column("buried", moment, nullable=False, server_default=sa.func.now()),
    )
