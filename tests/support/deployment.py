"""The mesh as it is deployed: each service on its own connections, under its own database role."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from urllib.parse import quote, urlsplit

import asyncpg

from novaberg.ports import local_url
from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_mesh.hosting.roles import migrate_all, role_of
from novaberg_mesh.watching.monitor import monitoring
from tests.support.mesh import running_on
from tests.support.nova import Nova

PASSWORDS = {name: f"it's 100% {name}:@/\\$1" for name in SERVICES}
METRICS_TOKEN = "for-prometheus"


def under_role(servers, service):
    url = urlsplit(servers.database_url)
    login = f"{role_of(service)}:{quote(PASSWORDS[service], safe='')}"
    own = url._replace(netloc=f"{login}@{url.hostname}:{url.port}")
    return replace(servers, database_url=own.geturl())


async def migrate_with_roles(servers):
    async with running_on(servers) as owner:
        await migrate_all(owner.mesh, load_services(SERVICES), PASSWORDS)


async def sql(servers, statement):
    connection = await asyncpg.connect(servers.database_url)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


class Deployment:
    def __init__(self, servers, settings):
        self.servers, self._settings = servers, settings
        self.meshes, self.monitors, self.running = {}, {}, {}

    async def start(self, name):
        stack = self.running[name] = AsyncExitStack()
        (service,) = load_services([name])
        servers = under_role(self.servers, name)
        harness = await stack.enter_async_context(
            running_on(servers, service, metrics_token=METRICS_TOKEN, **self._settings)
        )
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        await stack.enter_async_context(monitoring(listener, harness.mesh.processor(service)))
        self.meshes[name], self.monitors[name] = harness.mesh, local_url(listener)

    async def stop(self, name):
        await self.running.pop(name).aclose()

    def conversation(self, user=None):
        return Nova(self.meshes["gateway"]).conversation(user)


@asynccontextmanager
async def deployed(servers, **settings):
    await migrate_with_roles(servers)
    deployment = Deployment(servers, settings)
    try:
        for name in reversed(SERVICES):
            await deployment.start(name)
        yield deployment
    finally:
        await asyncio.gather(*map(deployment.stop, list(deployment.running)))
