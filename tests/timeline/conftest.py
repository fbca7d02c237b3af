import pytest

from novaberg_timeline.service import service
from tests.support.calendar import CalendarDriver
from tests.support.mesh import running


@pytest.fixture(scope="package")
async def timeline():
    async with running(service) as harness:
        yield harness


@pytest.fixture
def calendar(timeline):
    return CalendarDriver(timeline.pair())
