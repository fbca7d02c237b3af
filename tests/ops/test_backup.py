"""Both ways of docs/deploy.md to back up and restore, from one stopped mesh."""

import subprocess
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import pytest

from novaberg.history.upkeep import rebuild_all
from novaberg.local.folder import STORE, DataFolder
from novaberg.local.programs import provide_postgres
from novaberg.session import load_services
from novaberg_contracts.gateway import Message
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from tests.support.deployment import deployed, migrate_with_roles
from tests.support.mesh import MARCH, running_on
from tests.support.nova import Nova


@dataclass(frozen=True)
class Backup:
    files: Path
    token: str


def run(*command):
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
async def backup(tmp_path_factory):
    """Ida has said one thing, and a second message of hers still waits."""
    data, files = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("backup")
    with DataFolder(data).use("up") as (servers, _):
        await migrate_with_roles(servers)
        async with running_on(servers, *load_services(SERVICES)) as harness:
            await Nova(harness.mesh).conversation("ida").say("Ich wohne in Zwiesel.")
        async with running_on(servers) as harness:
            door = Door(harness.mesh)
            token = await door.accounts.add_token("ida")
            waiting = Message(id="1", text="Meine Schwester heißt Ottilie.")
            await door.send(await door.address("ida", "nova"), waiting, at=MARCH)
        dump = ["--format=custom", f"--file={files / 'tables.dump'}"]
        run(provide_postgres() / "pg_dump", *dump, servers.database_url)
    run("tar", "-czf", files / "log.tgz", "-C", data / STORE / "nats", "jetstream")
    run("tar", "-czf", files / "folder.tgz", "-C", data, STORE)
    return Backup(files, token)


async def assert_nothing_is_lost(mesh, backup):
    talk = Nova(mesh).conversation("ida")

    report = await talk.say("Wo wohne ich?", at=MARCH + timedelta(hours=1))

    assert (report.failed, "Zwiesel" in report.reply) == ((), True)
    assert "Ottilie" in {fact.objekt for fact in report.facts}
    assert (await talk.door.accounts.identify(backup.token)).user == "ida"


async def test_a_copy_of_the_data_folder_goes_on_where_it_was(backup, tmp_path):
    run("tar", "-xzf", backup.files / "folder.tgz", "-C", tmp_path)

    with DataFolder(tmp_path).use("up") as (servers, _):
        async with running_on(servers, *load_services(SERVICES)) as harness:
            await assert_nothing_is_lost(harness.mesh, backup)


async def test_a_dump_and_the_log_go_on_where_they_were_on_new_servers(backup, tmp_path):
    log = tmp_path / STORE / "nats"
    log.mkdir(parents=True)
    run("tar", "-xzf", backup.files / "log.tgz", "-C", log)

    with DataFolder(tmp_path).use("up") as (servers, _):
        restore = ["--no-owner", "--no-privileges", "--single-transaction"]
        target = f"--dbname={servers.database_url}"
        run(provide_postgres() / "pg_restore", *restore, target, backup.files / "tables.dump")
        async with deployed(servers) as deployment, running_on(servers) as owner:
            await assert_nothing_is_lost(deployment.meshes["gateway"], backup)
            rebuilt = await rebuild_all(Door(owner.mesh), check=True)

    assert [each.differences for each in rebuilt] == [{}] * len(SERVICES)
