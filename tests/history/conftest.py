"""A mesh that has lived through a conversation."""

import pytest

from novaberg.history.upkeep import export_user
from novaberg.local.servers import started_servers
from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from tests.history.lives import ANNA, live
from tests.support.mesh import running_on
from tests.support.nova import Nova


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("history")


@pytest.fixture(scope="package")
async def home(folder):
    """Local servers even where Docker answers, as the tests read JetStream's files."""
    with started_servers(folder) as servers:
        async with running_on(servers, *load_services(SERVICES)) as harness:
            yield Nova(harness.mesh)


@pytest.fixture(scope="package")
async def anna(home):
    return await live(home.conversation("anna"), ANNA)


@pytest.fixture
def exported(tmp_path):
    async def exported(nova, user):
        lines = []
        await export_user(nova.door, user, lines.append)
        path = tmp_path / f"{user}.jsonl"
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    return exported
