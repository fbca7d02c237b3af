"""Erasures that have begun, and edits without their defaults."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from novaberg_contracts.gateway import Edit
from novaberg_gateway.store.projection import stored_input

revision = "gateway_0004"
down_revision = "gateway_0003"


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
    )
    turns = sa.table("turns", sa.column("pair"), sa.column("turn"), sa.column("input", JSONB))
    db = op.get_bind()
    for edit in db.execute(turns.select().where(turns.c.input["art"].astext == "edit")).all():
        row = turns.update().filter_by(pair=edit.pair, turn=edit.turn)
        db.execute(row.values(input=stored_input(Edit.model_validate(edit.input))))
