"""Keys of calendar feeds, and reminders on their way to a phone."""

import sqlalchemy as sa
from alembic import op

revision = "gateway_0002"
down_revision = "gateway_0001"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "feed_keys",
        sa.Column("hash", sa.LargeBinary, primary_key=True),
        sa.Column("user", sa.Text, sa.ForeignKey("users.name", ondelete="CASCADE"), nullable=False),
        sa.Column("character", sa.Text, nullable=False),
        sa.Column("created", moment, nullable=False),
    )
    op.create_table(
        "push_addresses",
        sa.Column(
            "user", sa.Text, sa.ForeignKey("users.name", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("webhook", sa.Boolean, nullable=False),
        sa.Column("since", moment, nullable=False),
    )
    op.create_table(
        "pushes",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column(
            "user",
            sa.Text,
            sa.ForeignKey("push_addresses.user", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("replied", moment, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("next_try", moment),
    )
    op.create_index(
        "turns_reminding",
        "turns",
        ["replied"],
        postgresql_where="outcome -> 'erinnert' IS NOT NULL",
    )
