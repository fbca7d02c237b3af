"""Konto's export and erasure, where each service has its own database role."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path

import pytest

from novaberg import delegation
from novaberg.delegation import Order, delegate, is_offered, taking_orders
from novaberg.history import locks
from novaberg.history.archive import Archive
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_mesh import Unavailable
from tests.support.deployment import sql
from tests.support.mesh import eventually, running_on


@asynccontextmanager
async def compact_watching(deployment):
    """The command as Compose and Kubernetes run it."""
    client, servers = deployment.meshes["gateway"].client, deployment.servers
    settings = {
        "NOVABERG_NATS_URL": servers.nats_url,
        "NOVABERG_DATABASE_URL": servers.database_url,
    }
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("novaberg"), "compact", "--watch", env=os.environ | settings
    )
    try:
        await eventually(lambda: is_offered(client))
        yield
    finally:
        process.terminate()
        await process.wait()


@pytest.fixture
async def owner(deployment):
    async with running_on(deployment.servers) as harness:
        yield Door(harness.mesh)


async def tables_with(servers, pair):
    """Those that have rows of the pair, but for the one that marks it as erased."""
    found = await sql(
        servers,
        "SELECT table_schema || '.' || table_name FROM information_schema.columns"
        " WHERE column_name = 'pair' AND table_name <> 'mesh_pairs'"
        f" AND table_schema IN {tuple(SERVICES)}",
    )
    selects = (f"SELECT '{table}' FROM {table} WHERE pair = '{pair}'" for (table,) in found)
    return {table for (table,) in await sql(servers, " UNION ".join(selects))}


async def test_compact_exports_and_erases_for_the_gateway(deployment, site, tmp_path):
    name, token = await site.new_user()
    talk, other = deployment.conversation(name), deployment.conversation()
    await talk.say("Meine Tante Quirina wohnt in Zwiesel.")
    await other.say("Ich wohne in Celle.")
    pair = (await talk.address()).pair
    assert "fakten.facts" in await tables_with(deployment.servers, pair)

    async with compact_watching(deployment), site.http(token) as http:
        assert (await http.get("/api/account")).json() == {"self_service": True}
        export = (await http.get("/api/account/export")).raise_for_status()
        (await http.request("DELETE", "/api/account", json={"user": name})).raise_for_status()
        assert (await http.get("/api/session")).status_code == 401

    (file := tmp_path / "export.jsonl").write_bytes(export.content)
    assert (Archive(file).user, "Zwiesel" in export.text) == (name, True)
    assert "Celle" not in export.text
    assert await tables_with(deployment.servers, pair) == set()
    assert "Celle" in (await other.say("Wo wohne ich?")).reply


async def test_without_compact_the_gateway_neither_offers_nor_begins_an_erasure(site):
    name, token = await site.new_user()
    async with site.http(token) as http:
        refused = await http.request("DELETE", "/api/account", json={"user": name})

        assert (refused.status_code, "compact --watch" in refused.text) == (503, True)
        assert (await http.get("/api/account")).json() == {"self_service": False}


async def test_a_slow_export_comes_in_parts_and_keeps_others_out(
    deployment, site, owner, monkeypatch, tmp_path
):
    monkeypatch.setattr(delegation, "PART_BYTES", 1000)
    monkeypatch.setattr(delegation, "POLL_SECONDS", 0.01)
    (name, token), client = await site.new_user(), site.door.mesh.client
    await deployment.conversation(name).say("Grüße aus Köln!")
    waiting = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"

    async with taking_orders(owner), site.http(token) as http:
        with (path := tmp_path / "export.jsonl").open("wb") as file:
            async with locks.rewriting(owner):
                order = Order(action="export", user=name)
                first = asyncio.create_task(delegate(client, order, file))
                await eventually(lambda: sql(deployment.servers, waiting))
                second = await http.request("DELETE", "/api/account", json={"user": name})
            await first

    assert (second.status_code, second.json()["code"]) == (429, "busy")
    assert (Archive(path).user, path.stat().st_size > 5000) == (name, True)


async def test_a_failure_reaches_the_gateway_with_its_cause(site, owner):
    async with taking_orders(owner):
        with pytest.raises(Unavailable, match="there is no user 'niemand'"):
            await delegate(site.door.mesh.client, Order(action="erase", user="niemand"), BytesIO())
