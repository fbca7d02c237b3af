import sqlalchemy as sa
from alembic import op

revision = "tally_0001"
down_revision = None


def upgrade():
    op.create_table("amounts", sa.Column("pair", sa.Text), sa.Column("amount", sa.Integer))
