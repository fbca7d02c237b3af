"""A private Postgres and NATS in a data folder."""
