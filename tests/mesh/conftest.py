from unittest import mock

import pytest

from novaberg_contracts import EVENT_TYPES
from tests.mesh import tally
from tests.support.mesh import running
from tests.support.servers import running_servers


@pytest.fixture(scope="module", autouse=True)
def registered():
    with mock.patch.dict(EVENT_TYPES, tally.TEST_EVENTS):
        yield


@pytest.fixture(scope="module")
async def mesh(registered):
    async with running(tally.service) as harness:
        yield harness


@pytest.fixture(scope="module")
def bare_servers():
    with running_servers() as servers:
        yield servers
