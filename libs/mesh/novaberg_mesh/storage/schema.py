"""Brings a service's schema up to date with Alembic."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import DBAPIError

from novaberg_mesh.errors import CannotStart
from novaberg_mesh.storage.database import Database
from novaberg_mesh.storage.store import Store

_SCRIPTS = Path(__file__).parent.parent / "migrations"
_NOT_PERMITTED = "42501"


async def migrate(database: Database, store: Store | None) -> None:
    """The mesh's tables and the service's have a history each, so either can change alone."""
    with as_owner(f"migrate the tables of {database.schema}"):
        await _migrate(database, store)


@contextmanager
def as_owner(task: str) -> Iterator[None]:
    """For what a service's own role may not do."""
    try:
        yield
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) != _NOT_PERMITTED:
            raise
        raise CannotStart(
            f"this database role may not {task}; run `novaberg migrate --roles` "
            "as a role that may create schemas, extensions and roles"
        ) from error


async def _migrate(database: Database, store: Store | None) -> None:
    async with database.transaction(patient=True) as db:
        # Replicas start at once, and extensions are shared: one migration at a time.
        await db.execute(sa.text("SELECT pg_advisory_xact_lock(hashtext('novaberg migrations'))"))
        found = await db.execute(sa.select(sa.func.to_regnamespace(database.schema)))
        if found.scalar() is None and not database.is_scratch:
            await db.execute(sa.schema.CreateSchema(database.schema))
        histories = {"mesh_version": _SCRIPTS / "versions"}
        if store:
            histories["alembic_version"] = store.migrations
        for table, versions in histories.items():
            await db.connection.run_sync(_upgrade, database.schema, table, versions)


def _upgrade(connection: sa.Connection, schema: str, table: str, versions: Path) -> None:
    config = Config(attributes={"connection": connection, "table": table})
    # Alembic's options are interpolated, so a percent sign in a path must be doubled.
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    config.set_main_option("version_locations", str(versions).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise CannotStart(
            f"the tables of {schema} cannot be migrated ({error}); "
            "if a newer release wrote them, install that release again"
        ) from error
