"""The inbox knows its turns, so that the old ones can be pruned."""

import sqlalchemy as sa
from alembic import op

revision = "mesh_0003"
down_revision = "mesh_0002"


def upgrade() -> None:
    op.add_column("mesh_pairs", sa.Column("pruned", sa.Integer, nullable=False, server_default="0"))
    op.add_column("mesh_inbox", sa.Column("turn", sa.Integer))
    op.execute(
        "UPDATE mesh_inbox AS i SET turn = p.turn FROM mesh_pairs AS p WHERE p.pair = i.pair"
    )
