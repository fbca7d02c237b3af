import pytest

from novaberg_gateway.service import service
from tests.gateway.stage import Stage
from tests.support.mesh import running
from tests.support.web import served


@pytest.fixture(scope="module")
async def stage():
    async with running(service) as mesh, served(mesh.mesh) as web:
        yield Stage(mesh, web)
