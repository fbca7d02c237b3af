import pytest

from tests.forgetting.routes import Life
from tests.support.web import served


@pytest.fixture(scope="session")
async def web(nova):
    async with served(nova.mesh) as web:
        yield web


@pytest.fixture
async def life(nova, web):
    name, token = await web.new_user()
    async with web.http(token) as http:
        yield Life(nova, nova.conversation(name), http)
