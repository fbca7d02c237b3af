"""The whole mesh behind the gateway, and its users."""

from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_gateway.store.site import sign_in_link
from tests.support.mesh import running_on
from tests.support.servers import running_servers
from tests.support.web import served

APART = ("timeline", "responder")
"""These run on connections of their own, so that a test can stop them."""


class Person:
    def __init__(self, web, name, token, http):
        self.web, self.name, self.token, self.http = web, name, token, http

    async def say(self, *texts):
        """The report of the last one."""
        address = await self.web.door.address(self.name, "nova")
        return [await self.web.door.talk(address, text) for text in texts][-1]

    async def get(self, path, **query):
        return (await self.http.get(f"/api/{path}", params=query)).raise_for_status().json()

    async def edit(self, method, path, **body):
        response = await self.http.request(method, f"/api/{path}", json=body or None)
        return response.raise_for_status().json()

    async def entity(self, name):
        (found,) = (await self.get("entities", suche=name))["entities"]
        return found["id"]

    async def fact(self, name, beziehung):
        facts = (await self.get(f"entities/{await self.entity(name)}/facts"))["facts"]
        return next(fact for fact in facts if fact["beziehung"] == beziehung)

    async def link(self, operator=False):
        secret = await self.web.door.accounts.add_link(self.name, operator=operator)
        return sign_in_link(self.web.url, secret)


class Site:
    def __init__(self, web, servers):
        self.web, self._servers = web, servers
        self.apart = {name: AsyncExitStack() for name in APART}

    @asynccontextmanager
    async def person(self, operator=False):
        name, token = await self.web.new_user(operator)
        async with self.web.http(token) as http:
            yield Person(self.web, name, token, http)

    async def start_service(self, name, **settings):
        running = running_on(self._servers, *load_services([name]), **settings)
        await self.apart[name].enter_async_context(running)

    @asynccontextmanager
    async def service_stopped(self, name="timeline"):
        """Afterwards it runs as it did at first, with its counts at zero."""
        await self.apart[name].aclose()
        try:
            yield name
        finally:
            await self.apart[name].aclose()
            await self.start_service(name)

    @contextmanager
    def paused(self, server):
        """Only a child of this process can be meant."""
        url = {"Postgres": self._servers.database_url, "NATS": self._servers.nats_url}[server]
        flag = f"--port={urlsplit(url).port}"
        own = [child for child in psutil.Process().children() if flag in _command(child)]
        if not own:
            pytest.skip("the servers run in containers")
        (main,) = own
        main.suspend()
        family = main.children(recursive=True)
        try:
            _signal(family, psutil.Process.suspend)
            yield
        finally:
            _signal([*family, main], psutil.Process.resume)


def _command(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []


def _signal(processes, send):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            send(process)


@asynccontextmanager
async def running_site():
    others = load_services([name for name in SERVICES if name not in APART])
    with running_servers() as servers:
        async with (
            running_on(servers, *others) as harness,
            served(harness.mesh) as web,
            AsyncExitStack() as apart,
        ):
            site = Site(web, servers)
            for name in APART:
                await apart.enter_async_context(site.apart[name])
                await site.start_service(name)
            yield site
