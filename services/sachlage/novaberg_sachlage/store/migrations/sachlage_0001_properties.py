"""Create the table of stored properties."""

import sqlalchemy as sa
from alembic import op

revision = "sachlage_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "properties",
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
