"""The transcript and its pairs, projected from the log, and the credentials, which are not."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

_moment = sa.DateTime(timezone=True)
projected = sa.MetaData()
credentials = sa.MetaData()

pairs = sa.Table(
    "pairs",
    projected,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("character", sa.Text, nullable=False),
    sa.Column("zone", sa.Text),
    sa.Column("clock", _moment),
    sa.Column("active", _moment),
    sa.Column("wake_at", _moment),
)

# `accepted`, `admitted`, `replied` and `settled` are real times, and empty until that step.
turns = sa.Table(
    "turns",
    projected,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("at", _moment, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("input", JSONB, nullable=False),
    sa.Column("message_id", sa.Text),
    sa.Column("text", sa.Text),
    sa.Column("reply", sa.Text),
    sa.Column("outcome", JSONB),
    sa.Column("failed", sa.ARRAY(sa.Text)),
    sa.Column("withheld", sa.Boolean, nullable=False),
    sa.Column("accepted", _moment, nullable=False),
    sa.Column("admitted", _moment),
    sa.Column("replied", _moment),
    sa.Column("settled", _moment),
)

# `part` is the real turn that imported the text, and `total` counts the texts of its import.
imported = sa.Table(
    "imported",
    projected,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("import_id", sa.Uuid, nullable=False),
    sa.Column("quelle", sa.Text, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
    sa.Column("part", sa.Integer, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("contact", sa.Uuid),
    sa.Column("uid", sa.Text, nullable=False, server_default=""),
    sa.Column("at", _moment, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("cleaned", sa.Boolean, nullable=False),
)

# What the user says that they felt, where that is not what she read.
corrections = sa.Table(
    "corrections",
    projected,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("emotion", sa.Text, nullable=False),
)

users = sa.Table(
    "users",
    credentials,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("salt", sa.Uuid, nullable=False),
    sa.Column("created", _moment, nullable=False),
)

# A sign-in link is a token that has no `hash` until a device has opened it.
tokens = sa.Table(
    "tokens",
    credentials,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("hash", sa.LargeBinary),
    sa.Column("link", sa.LargeBinary),
    sa.Column("device", sa.Text),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("operator", sa.Boolean, nullable=False),
    sa.Column("created", _moment, nullable=False),
    sa.Column("revoked", _moment),
    sa.Column("used", _moment),
)

# One row: where the gateway was last served, so that commands can print links to it.
site = sa.Table(
    "site",
    credentials,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("url", sa.Text, nullable=False),
)

feed_keys = sa.Table(
    "feed_keys",
    credentials,
    sa.Column("hash", sa.LargeBinary, primary_key=True),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("character", sa.Text, nullable=False),
    sa.Column("created", _moment, nullable=False),
)

push_addresses = sa.Table(
    "push_addresses",
    credentials,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("webhook", sa.Boolean, nullable=False),
    sa.Column("public_only", sa.Boolean, nullable=False),
    sa.Column("since", _moment, nullable=False),
)

# The delivery of one turn's reminders. `next_try` is empty once they have arrived.
pushes = sa.Table(
    "pushes",
    credentials,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("replied", _moment, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("next_try", _moment),
)

erasures = sa.Table(
    "erasures",
    credentials,
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
)
