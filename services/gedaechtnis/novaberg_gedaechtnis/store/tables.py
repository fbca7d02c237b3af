"""The passages, the edges between the long-term ones, and the turns still to be read."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from novaberg_gedaechtnis.store.vectors import Embedding
from novaberg_models.encoder import DIMENSIONS

metadata = sa.MetaData()
_moment = sa.DateTime(timezone=True)

passages = sa.Table(
    "passages",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("id", sa.Uuid, primary_key=True),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("gesagt", _moment, nullable=False),
    sa.Column("beobachter", sa.Text, nullable=False),
    sa.Column("inhalt", sa.Text, nullable=False),
    sa.Column("themen", ARRAY(sa.Text), nullable=False),
    sa.Column("topic_keys", ARRAY(sa.Text), nullable=False),
    sa.Column("entitaeten", ARRAY(sa.Uuid), nullable=False),
    sa.Column("entry_id", sa.Uuid),
    sa.Column("zeit", JSONB(none_as_null=True)),
    sa.Column("zeit_start", _moment),
    sa.Column("labels", JSONB, nullable=False),
    sa.Column("embedding", Embedding(DIMENSIONS), nullable=False),
    # It is short-term until `verfaellt`, or until it becomes or strengthens the node `node_id`.
    sa.Column("salienz_eingang", sa.Double, nullable=False),
    sa.Column("haeufigkeit", sa.Integer, nullable=False),
    sa.Column("verfaellt", _moment, nullable=False),
    sa.Column("node_id", sa.Uuid),
    # With these four, it is a node of the long-term memory.
    sa.Column("gewicht_roh", sa.Double),
    sa.Column("basis", sa.Double),
    sa.Column("bestaetigt", sa.Integer),
    sa.Column("verstaerkt_am", _moment),
    sa.Column("telling", JSONB(none_as_null=True)),
    sa.Column("plan_stand", sa.Text),
    sa.Column("ueberholt", ARRAY(sa.Text)),
)

backlog = sa.Table(
    "backlog",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
)

edges = sa.Table(
    "edges",
    metadata,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("von", sa.Uuid, primary_key=True),
    sa.Column("nach", sa.Uuid, primary_key=True),
    sa.Column("gewicht", sa.Double, nullable=False),
    sa.Column("faktor", sa.Double, nullable=False),
    sa.Column("tiefe", sa.Double, nullable=False),
    sa.Column("schichten", sa.Integer, nullable=False),
)
