import asyncio
import sys
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

import asyncpg
import pytest

from novaberg.commands.migrate import migrate
from novaberg.errors import CommandError
from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_mesh import CannotStart
from tests.support.deployment import PASSWORDS, sql, under_role
from tests.support.mesh import running_on


async def run_migrate(servers, passwords):
    settings = {
        "NOVABERG_NATS_URL": servers.nats_url,
        "NOVABERG_DATABASE_URL": servers.database_url,
        **{f"NOVABERG_PASSWORD_{name.upper()}": value for name, value in passwords.items()},
    }
    command = [Path(sys.executable).with_name("novaberg"), "migrate", "--roles"]
    process = await asyncio.create_subprocess_exec(*command, env=settings, stderr=PIPE)
    _, errors = await process.communicate()
    return process.returncode, errors.decode()


@pytest.mark.parametrize("service", SERVICES)
async def test_a_role_cannot_touch_another_schema(deployment, service):
    attempts = [
        "CREATE TABLE public.stash ()",
        f"DROP TABLE {service}.mesh_inbox",
        *(
            statement
            for other in set(SERVICES) - {service}
            for statement in (
                f"SELECT FROM {other}.mesh_pairs",
                f"DELETE FROM {other}.mesh_inbox",
                f"CREATE TABLE {other}.stash ()",
                f"SET ROLE novaberg_{other}",
            )
        ),
    ]
    connection = await asyncpg.connect(under_role(deployment.servers, service).database_url)
    try:
        assert await connection.fetchval(f"SELECT count(*) FROM {service}.mesh_version") == 1
        for statement in attempts:
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                await connection.execute(statement)
    finally:
        await connection.close()


async def test_a_service_that_starts_before_the_migration_says_what_to_run(deployment):
    await sql(deployment.servers, "CREATE DATABASE unmigrated")
    servers = under_role(deployment.servers, "fakten")
    url = urlsplit(servers.database_url)._replace(path="/unmigrated").geturl()

    with pytest.raises(CannotStart, match="novaberg migrate"):
        async with running_on(replace(servers, database_url=url), *load_services(["fakten"])):
            pass


def test_migrate_names_a_missing_password(monkeypatch, tmp_path):
    for name, password in (PASSWORDS | {"ei_calc": ""}).items():
        monkeypatch.setenv(f"NOVABERG_PASSWORD_{name.upper()}", password)

    with pytest.raises(CommandError, match=r"Set NOVABERG_PASSWORD_EI_CALC\.$"):
        migrate(tmp_path, roles=True)


async def test_migrate_mends_the_rights_of_running_services(deployment):
    await sql(deployment.servers, "REVOKE ALL ON fakten.mesh_inbox FROM novaberg_fakten")

    assert await run_migrate(deployment.servers, PASSWORDS) == (0, "")

    report = await deployment.conversation().say("Ich wohne in Celle.")
    assert (report.failed, "Celle" in {fact.objekt for fact in report.facts}) == ((), True)
