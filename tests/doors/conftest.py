import pytest


@pytest.fixture(scope="session")
async def web(nova):
    from tests.support.web import served

    async with served(nova.mesh) as web:
        yield web
