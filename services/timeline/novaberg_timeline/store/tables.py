"""An entry is stored as a document. The other columns exist to find it."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

metadata = sa.MetaData()
_Instant = sa.DateTime(timezone=True)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("typ", sa.Text, nullable=False),
    sa.Column("aktiv", sa.Boolean, nullable=False),
    sa.Column("start", _Instant, nullable=False),
    # For a series, when its last occurrence is over.
    sa.Column("vorbei_ab", _Instant, nullable=False),
    sa.Column("faellig", _Instant),
    sa.Column("title_words", sa.Text, nullable=False),
    sa.Column("search_text", sa.Text, nullable=False),
    sa.Column("people", ARRAY(sa.Text), nullable=False),
    sa.Column("serie_id", sa.Uuid),
    sa.Column("entry", sa.Text, nullable=False),
    sa.Index("entries_by_time", "pair", "vorbei_ab", "start"),
    sa.Index("entries_by_due", "pair", "faellig", postgresql_where=sa.text("faellig IS NOT NULL")),
    sa.Index("entries_with_people", "pair", postgresql_where=sa.text("people <> '{}'")),
)

versions = sa.Table(
    "versions",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("entry", sa.Text, nullable=False),
    sa.Index("versions_by_turn", "pair", "turn"),
)
