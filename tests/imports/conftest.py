import pytest

from tests.forgetting.routes import Life


class Importing(Life):
    async def upload(self, kind, content, **params):
        response = await self.http.post(f"/api/{kind}/import", content=content, params=params)
        return response.raise_for_status().json()

    async def ask(self, text):
        return (await self.say(text)).reply


@pytest.fixture
async def life(nova, web):
    name, token = await web.new_user()
    async with web.http(token) as http:
        yield Importing(nova, nova.conversation(name), http)
