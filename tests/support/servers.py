"""Real NATS and Postgres for tests: in containers where a Docker engine answers, else local."""

import os
from contextlib import closing, contextmanager

import docker
import pytest
from docker.errors import DockerException

from novaberg.local.programs import POSTGRES_MAJOR
from novaberg.local.servers import Servers
from novaberg.local.throwaway import throwaway_servers


def running_servers():
    """A context manager that yields empty `Servers`, with `nats_url` and `database_url`."""
    if os.environ.get("NOVABERG_TEST_SERVERS") == "none":
        pytest.skip("it needs servers")
    return containers() if docker_answers() else throwaway_servers()


def docker_answers():
    try:
        with closing(docker.from_env(timeout=3)) as client:
            return client.ping()
    except DockerException:
        return False


@contextmanager
def containers():
    from testcontainers.community.nats import NatsContainer
    from testcontainers.community.postgres import PostgresContainer

    postgres = PostgresContainer(f"pgvector/pgvector:pg{POSTGRES_MAJOR}", driver=None)
    with (
        NatsContainer("nats:2.10").with_command("--jetstream") as nats,
        postgres.with_command("postgres -c max_connections=200"),
    ):
        yield Servers(nats_url=nats.nats_uri(), database_url=postgres.get_connection_url())
