"""When a token was last used, and push addresses that users have set themselves."""

import sqlalchemy as sa
from alembic import op

revision = "gateway_0003"
down_revision = "gateway_0002"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("used", sa.DateTime(timezone=True)))
    public_only = sa.Column("public_only", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("push_addresses", public_only)
