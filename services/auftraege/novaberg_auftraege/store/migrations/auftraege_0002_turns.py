"""Finds what a turn wrote."""

from alembic import op

revision = "auftraege_0002"
down_revision = "auftraege_0001"


def upgrade() -> None:
    op.create_index("items_by_turn", "items", ["pair", "turn"])
