"""What each turn changed, so that it can be undone."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "fakten_0002"
down_revision = "fakten_0001"


def upgrade() -> None:
    op.create_table(
        "revisions",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("before", JSONB),
        sa.Column("after", JSONB, nullable=False),
    )
