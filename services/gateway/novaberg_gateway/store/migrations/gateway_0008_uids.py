"""The UID of an imported contact."""

import sqlalchemy as sa
from alembic import op

revision = "gateway_0008"
down_revision = "gateway_0007"


def upgrade() -> None:
    op.add_column("imported", sa.Column("uid", sa.Text, nullable=False, server_default=""))
