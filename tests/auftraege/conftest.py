import pytest

from novaberg_auftraege.service import service
from novaberg_timeline.service import service as timeline
from tests.support.mesh import running
from tests.support.orders import Orders


@pytest.fixture(scope="package")
async def order_mesh():
    async with running(service, timeline) as harness:
        yield harness


@pytest.fixture
def user(order_mesh):
    return Orders(order_mesh.pair())
