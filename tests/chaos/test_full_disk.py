"""`novaberg up` on a small file system of its own, which another file fills for a while."""

import asyncio
import json
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import asyncpg
import nats.errors
import pytest

from novaberg.history.upkeep import rebuild_all
from novaberg.local.recovery import DISK_FULL
from novaberg.local.servers import Servers
from novaberg_contracts import subjects
from novaberg_gateway.door import Door
from tests.chaos.test_killed_up import ENV, NOVABERG
from tests.support.mesh import eventually, running_on
from tests.support.web import Web

# The mount exists only for this process and its children, and goes with them.
ON_A_SMALL_DISK = ["unshare", "--mount", "sh", "-c"]
MOUNT = 'mount -t tmpfs -o size=200m none "$0"'


@contextmanager
def up_on_a_small_disk(folder):
    try:
        subprocess.run([*ON_A_SMALL_DISK, MOUNT, folder], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("it needs the right to mount a file system")
    up = f'{MOUNT} && exec "$1" up --data "$0" --port 0 2>"$0/up.log"'
    command = [*ON_A_SMALL_DISK, up, folder, NOVABERG]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENV) as process:
        try:
            web = Web(None, int(process.stdout.readline().rpartition(":")[2]))
            yield web, Path(f"/proc/{process.pid}/root{folder}")
        finally:
            process.terminate()


def fill(file):
    with suppress(OSError), file.open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(2**20))


async def end_jetstream(url):
    """It never recovers from a failed write. The log may hold an event twice."""
    connection = await nats.connect(url, allow_reconnect=False)
    with suppress(nats.errors.Error):
        event = await connection.jetstream().get_msg(subjects.STREAM, 1)
        while True:
            await connection.jetstream().publish(event.subject, event.data, timeout=1)
    await connection.close()


async def end_postgres(url):
    """It stops for good once its log needs another segment."""
    try:
        connection = await asyncpg.connect(url)
        await connection.execute("SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()")
        await connection.close()
    except ConnectionRefusedError:
        return True
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
        pass
    return False


async def test_up_names_a_full_disk_and_goes_on_once_there_is_room(tmp_path):
    async def verdict(text, message_id):
        await chat.send(text, id=message_id)
        while (frame := await chat.next())["type"] not in ("accepted", "error"):
            pass
        if frame["type"] == "accepted":
            accepted.append(message_id)
        return frame.get("message", "")

    async def is_refused_for_the_disk():
        await asyncio.sleep(0.2)
        return DISK_FULL in await verdict("Hallo", f"voll {len(accepted)}")

    async def is_accepted():
        await asyncio.sleep(0.5)
        return not await verdict("Wo wohne ich?", "danach")

    async def health_names_the_disk():
        async with web.http(token) as http:
            services = (await http.get("/api/health")).json()["services"]
        return all(service["causes"] == ["storage"] for service in services)

    accepted = []
    with up_on_a_small_disk(tmp_path) as (web, disk):
        servers = Servers(*json.loads((disk / "novaberg.d/host.json").read_text())["urls"])
        async with running_on(servers) as outside:
            token = await Door(outside.mesh).accounts.add_token("ida", operator=True)
        async with web.chat(token) as chat:
            await verdict("Ich wohne in Wismar.", "davor")
            await chat.next("settled")

            fill(disk / "filler")
            await eventually(health_names_the_disk)
            await end_jetstream(servers.nats_url)
            await eventually(is_refused_for_the_disk)
            await eventually(lambda: end_postgres(servers.database_url))
            assert await is_refused_for_the_disk()
            (disk / "filler").unlink()
            await eventually(is_accepted)

        async with web.chat(token, "after=0") as chat:
            replies = [await chat.next("reply") for _ in accepted]
        async with running_on(servers) as outside:
            rebuilt = await rebuild_all(Door(outside.mesh), check=True)

    assert [reply["id"] for reply in replies] == accepted
    assert "Wismar" in replies[-1]["text"]
    assert not any(each.differences for each in rebuilt)
