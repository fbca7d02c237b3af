import asyncio
import os
import signal
import socket
import stat
import subprocess
import sys
import time
from urllib.parse import urlsplit

import asyncpg
import nats
import pytest

from novaberg.errors import CommandError
from novaberg.local.folder import DataFolder
from novaberg.local.servers import Servers

HOST_A_FOLDER = """
import pathlib, sys
from novaberg.local.folder import DataFolder
folder = DataFolder(pathlib.Path(sys.argv[1]))
with folder.use("up", alone=True) as (servers, _):
    folder.share("up", servers)
    print(servers.nats_url, servers.database_url, flush=True)
    sys.stdin.read()
"""


def start_host(path):
    command = [sys.executable, "-c", HOST_A_FOLDER, path]
    host = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    return host, Servers(*host.stdout.readline().split())


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    path = tmp_path_factory.mktemp("closed") / "Jürgens Daten"
    host, servers = start_host(path)
    with host:
        yield DataFolder(path), servers


def listens(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


async def fetch(servers, *statements):
    connection = await asyncpg.connect(servers.database_url)
    try:
        return [await connection.fetchval(statement) for statement in statements][-1]
    finally:
        await connection.close()


async def test_postgres_has_vectors_and_folds_umlauts_in_trigrams(hosted):
    _, servers = hosted

    await fetch(servers, "CREATE EXTENSION vector", "CREATE EXTENSION pg_trgm")

    assert await fetch(servers, "SELECT '[0,3]'::halfvec <-> '[4,0]'") == 5
    assert await fetch(servers, "SELECT similarity('MÜLLER', 'müller')") == 1


async def test_both_servers_refuse_a_wrong_password(hosted):
    _, servers = hosted
    nats_port, database_port = (urlsplit(u).port for u in (servers.nats_url, servers.database_url))

    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(f"postgresql://novaberg:wrong@127.0.0.1:{database_port}/postgres")
    with pytest.raises(nats.errors.Error, match="Authorization"):
        await nats.connect(f"nats://novaberg:wrong@127.0.0.1:{nats_port}", allow_reconnect=False)


def test_the_folder_is_closed_and_the_one_above_stays_closed(hosted):
    folder, _ = hosted

    modes = {
        stat.S_IMODE(p.stat().st_mode) for p in (folder.store, folder.path, folder.path.parent)
    }

    assert modes == {0o700}


def test_another_command_joins_the_running_servers(hosted):
    folder, servers = hosted

    with folder.use("show") as (joined, started):
        assert (joined, started) == (servers, False)


async def test_a_command_that_joined_syncs_the_log_before_it_ends(hosted, monkeypatch):
    folder, synced = hosted[0], []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.pread(file, 1000, 0)))

    with folder.use("import") as (servers, _):
        async with await nats.connect(servers.nats_url) as client:
            await client.jetstream().add_stream(name="imported")
            await client.jetstream().publish("imported", b"Erfurt")

    assert any(b"Erfurt" in content for content in synced)


def test_a_second_up_is_refused(hosted):
    folder, _ = hosted

    with (
        pytest.raises(CommandError, match=r"in use by `novaberg up`.*--data"),
        folder.use("up", alone=True),
    ):
        pass


def test_servers_end_with_a_killed_command_and_the_next_start_has_its_data(tmp_path):
    async def remember(servers):
        await fetch(servers, "CREATE TABLE kept AS SELECT 'Kiel' AS ort")
        async with await nats.connect(servers.nats_url) as client:
            await client.jetstream().add_stream(name="kept")
            await client.jetstream().publish("kept", b"Erfurt")

    async def recall(servers):
        async with await nats.connect(servers.nats_url) as client:
            message = await client.jetstream().get_msg("kept", 1)
        return await fetch(servers, "SELECT ort FROM kept"), message.data

    host, old = start_host(tmp_path)
    with host, asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(remember(old))
        host.kill()
        while listens(old.nats_url) or listens(old.database_url):
            time.sleep(0.05)

        with DataFolder(tmp_path).use("up", alone=True) as (servers, started):
            assert started
            assert runner.run(recall(servers)) == ("Kiel", b"Erfurt")


async def test_the_next_start_recovers_when_postgres_itself_was_killed(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.use("up") as (servers, _):
        await fetch(servers, "CREATE TABLE kept AS SELECT 'Kiel' AS ort")
        pid_file = folder.store / "postgres" / "data" / "postmaster.pid"
        os.kill(int(pid_file.read_text().split()[0]), signal.SIGKILL)

    with folder.use("up") as (servers, _):
        assert await fetch(servers, "SELECT ort FROM kept") == "Kiel"


def test_data_of_another_postgres_is_refused_and_other_files_stay_as_they_are(tmp_path):
    tmp_path.chmod(0o755)
    folder = DataFolder(tmp_path)
    data = folder.store / "postgres" / "data"
    data.mkdir(parents=True)
    (data / "PG_VERSION").write_text("15\n")

    with pytest.raises(CommandError, match="written by Postgres 15"), folder.use("up"):
        pass

    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(CommandError, match="it is a file"), DataFolder(tmp_path / "file").use("up"):
        pass
