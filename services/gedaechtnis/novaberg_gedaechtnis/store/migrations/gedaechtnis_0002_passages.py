"""One table of passages, in which a long-term node is a state. Earlier turns are read anew."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "gedaechtnis_0002"
down_revision = "gedaechtnis_0001"

NODES = "basis IS NOT NULL"


def upgrade() -> None:
    op.rename_table("kzg", "passages")
    for column in (
        sa.Column("gewicht_roh", sa.Double),
        sa.Column("basis", sa.Double),
        sa.Column("bestaetigt", sa.Integer),
        sa.Column("verstaerkt_am", sa.DateTime(timezone=True)),
        sa.Column("telling", JSONB),
        sa.Column("plan_stand", sa.Text),
        sa.Column("ueberholt", ARRAY(sa.Text)),
    ):
        op.add_column("passages", column)
    op.execute("""
        UPDATE passages SET gewicht_roh = lzg.gewicht_roh, basis = lzg.basis,
            bestaetigt = lzg.haeufigkeit, verstaerkt_am = lzg.verstaerkt_am
        FROM lzg WHERE (lzg.pair, lzg.id) = (passages.pair, passages.id)
    """)
    op.drop_table("lzg")
    op.create_index("passages_turn", "passages", ["pair", "turn"])
    for name, definition in {
        "passages_zeit": "(pair, zeit_start) WHERE zeit IS NOT NULL",
        "passages_told": "(pair, turn, id) WHERE telling IS NOT NULL",
        "nodes_turn": f"(pair, turn) WHERE {NODES}",
        "nodes_entitaeten": f"USING gin (entitaeten) WHERE {NODES}",
        "nodes_topics": f"USING gin (topic_keys) WHERE {NODES}",
        "nodes_nearest": f"USING hnsw (embedding halfvec_cosine_ops) WHERE {NODES}",
    }.items():
        op.execute(f"CREATE INDEX {name} ON passages {definition}")

    op.create_table(
        "backlog",
        sa.Column("pair", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
    )
    op.execute(
        "INSERT INTO backlog SELECT pair, generate_series(1, turn) FROM mesh_pairs WHERE NOT sealed"
    )
