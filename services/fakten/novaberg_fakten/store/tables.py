"""The columns mirror the records. `stand` is the change that last wrote a row."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = sa.MetaData()
_TIME = sa.DateTime(timezone=True)

heads = sa.Table(
    "heads",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("epoche", sa.Uuid, nullable=False),
    sa.Column("stand", sa.Integer, nullable=False),
)

entities = sa.Table(
    "entities",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("stand", sa.Integer, nullable=False),
    sa.Column("nummer", sa.Integer, nullable=False),
    sa.Column("selbst", sa.Text),
    sa.Column("name", sa.Text),
    sa.Column("aliase", ARRAY(sa.Text), nullable=False),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("survivor", sa.Uuid),
    sa.Index("entities_changed", "pair", "stand"),
)

facts = sa.Table(
    "facts",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("stand", sa.Integer, nullable=False),
    sa.Column("nummer", sa.Integer, nullable=False),
    sa.Column("subjekt", sa.Uuid, nullable=False),
    sa.Column("beziehung", sa.Text, nullable=False),
    sa.Column("einzeln", sa.Boolean, nullable=False),
    sa.Column("objekt", sa.Uuid),
    sa.Column("wert", sa.Text),
    sa.Column("rolle", sa.Text),
    sa.Column("wort", sa.Text),
    sa.Column("herkunft", sa.Text, nullable=False),
    sa.Column("quelle", sa.Text),
    sa.Column("beleg", sa.Text, nullable=False),
    sa.Column("turns", ARRAY(sa.Integer), nullable=False),
    sa.Column("gesagt", _TIME, nullable=False),
    sa.Column("gilt_ab", _TIME, nullable=False),
    sa.Column("gilt_bis", _TIME),
    sa.Column("ab", JSONB(none_as_null=True)),
    sa.Column("bis", JSONB(none_as_null=True)),
    sa.Column("frueher", sa.Boolean, nullable=False),
    sa.Column("nachfolger", sa.Uuid),
    sa.Column("nichtig", sa.Text),
    sa.Column("geschrieben", _TIME, nullable=False),
    sa.Column("geschlossen", _TIME),
    sa.Column("geschlossen_turn", sa.Integer),
    sa.CheckConstraint("(objekt IS NULL) <> (wert IS NULL)", name="object_or_value"),
    sa.CheckConstraint("gilt_ab <= gilt_bis", name="starts_before_it_ends"),
    sa.Index("facts_changed", "pair", "stand"),
    sa.Index(
        "one_active_value",
        "pair",
        "subjekt",
        "beziehung",
        unique=True,
        postgresql_where=sa.text("einzeln AND gilt_bis IS NULL AND nichtig IS NULL"),
    ),
)

citations = sa.Table(
    "citations",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("fact_id", sa.Uuid, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
)

# A record before and after each turn that wrote it, for as long as that turn can be undone.
revisions = sa.Table(
    "revisions",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("before", JSONB(none_as_null=True)),
    sa.Column("after", JSONB, nullable=False),
)
