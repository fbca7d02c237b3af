"""The outbox keeps what it has published for a while, and dead letters keep no content."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "mesh_0002"
down_revision = "mesh_0001"

_DESCRIBE = sa.text("UPDATE mesh_dead_letters SET turn = :turn, type = :type WHERE id = :id")


def upgrade() -> None:
    op.add_column("mesh_outbox", sa.Column("stream", sa.Text))
    op.add_column("mesh_outbox", sa.Column("position", sa.BigInteger))
    op.add_column("mesh_outbox", sa.Column("published", sa.DateTime(timezone=True)))
    op.drop_constraint("mesh_outbox_pkey", "mesh_outbox")
    op.create_primary_key("mesh_outbox_pkey", "mesh_outbox", ["seq"])
    op.create_index(
        "mesh_outbox_waiting", "mesh_outbox", ["pair", "seq"], postgresql_where="published IS NULL"
    )

    op.add_column("mesh_dead_letters", sa.Column("turn", sa.Integer))
    op.add_column("mesh_dead_letters", sa.Column("type", sa.Text))
    db = op.get_bind()
    for letter_id, body in db.execute(sa.text("SELECT id, body FROM mesh_dead_letters")).all():
        with suppress(ValueError, KeyError, TypeError):
            event = json.loads(body)
            # An event that was refused on arrival has an id of its own, and belongs to no turn.
            if event["id"] == str(letter_id):
                db.execute(_DESCRIBE, {"id": letter_id, **{k: event[k] for k in ("turn", "type")}})
    # A dropped column's values would stay in the rows until those are rewritten.
    op.execute("UPDATE mesh_dead_letters SET body = ''")
    op.drop_column("mesh_dead_letters", "body")
    op.drop_column("mesh_dead_letters", "subject")
