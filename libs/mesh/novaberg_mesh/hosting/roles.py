"""One database role for each service. It may use the rows of its own schema, and nothing else."""

from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from novaberg_mesh.hosting.runner import Mesh
from novaberg_mesh.service import Service
from novaberg_mesh.storage.database import Database
from novaberg_mesh.storage.schema import as_owner, migrate

# Postgres quotes the names and the password itself, as these statements take no parameters.
_FORMAT = sa.text(
    "SELECT format(:template, CAST(:role AS text), CAST(:schema AS text), CAST(:password AS text))"
)
_CREATE = "CREATE ROLE %1$I"
_GRANTS = (
    "ALTER ROLE %1$I LOGIN PASSWORD %3$L",
    "GRANT USAGE ON SCHEMA %2$I TO %1$I",
    "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %2$I TO %1$I",
    "GRANT USAGE ON ALL SEQUENCES IN SCHEMA %2$I TO %1$I",
    "ALTER DEFAULT PRIVILEGES IN SCHEMA %2$I"
    " GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO %1$I",
    "ALTER DEFAULT PRIVILEGES IN SCHEMA %2$I GRANT USAGE ON SEQUENCES TO %1$I",
)


def role_of(service: str) -> str:
    return f"novaberg_{service}"


async def migrate_all(
    mesh: Mesh, services: Iterable[Service[Any, Any]], passwords: Mapping[str, str]
) -> None:
    """Migrate as the owner of all tables, and give a role to each service that has a password."""
    for service in services:
        database = mesh.processor(service).database
        await migrate(database, service.store)
        if service.name in passwords:
            with as_owner("create roles"):
                await _grant_role(database, passwords[service.name])


async def _grant_role(database: Database, password: str) -> None:
    """Create the role of the schema's service, or set its password and its rights anew."""
    role = role_of(database.schema)
    values = {"role": role, "schema": database.schema, "password": password}
    async with database.transaction() as db:
        exists = (await db.execute(sa.select(sa.func.to_regrole(role)))).scalar()
        for template in _GRANTS if exists else (_CREATE, *_GRANTS):
            statement = (await db.execute(_FORMAT, {"template": template, **values})).scalar_one()
            await db.connection.exec_driver_sql(statement)
