import pytest

from tests.forgetting.routes import Life


@pytest.fixture
async def life(nova, web):
    name, token = await web.new_user()
    async with web.http(token) as http:
        yield Life(nova, nova.conversation(name), http)
