"""A mesh of its own, as compaction reaches every pair."""

import pytest

from tests.forgetting.routes import Life
from tests.history.conftest import exported, folder, home  # noqa: F401
from tests.support.web import served


@pytest.fixture(scope="package")
async def web(home):  # noqa: F811
    async with served(home.mesh) as web:
        yield web


@pytest.fixture
async def life(home, web):  # noqa: F811
    name, token = await web.new_user()
    async with web.http(token) as http:
        yield Life(home, home.conversation(name), http)


@pytest.fixture
def keeping(home, monkeypatch):  # noqa: F811
    """Sets for how many days working events are kept."""

    def keep(days):
        settings = home.mesh.settings.model_copy(update={"trace_days": days})
        monkeypatch.setattr(home.mesh, "settings", settings)

    return keep
