import pytest

from tests.support.deployment import deployed
from tests.support.otlp import receiving
from tests.support.servers import running_servers
from tests.support.web import served


@pytest.fixture(scope="session")
def receiver():
    with receiving() as receiver:
        yield receiver


@pytest.fixture(scope="session")
async def deployment(receiver):
    with running_servers() as servers:
        async with deployed(servers, otlp_endpoint=receiver.url) as deployment:
            yield deployment


@pytest.fixture(scope="session")
async def site(deployment):
    async with served(deployment.meshes["gateway"]) as web:
        yield web


@pytest.fixture(scope="module")
async def operator(site):
    _, token = await site.new_user(operator=True)
    async with site.http(token) as http:
        yield http
