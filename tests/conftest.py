import pytest


@pytest.fixture(scope="session")
async def nova():
    """Every service with the embedded engine, started once."""
    # Imported here, so that a run of only the pure rules does not load the mesh.
    from tests.support.nova import running_nova

    async with running_nova() as nova:
        yield nova


@pytest.fixture(scope="session")
async def web(nova):
    """The gateway of `nova`, on a free port."""
    from tests.support.web import served

    async with served(nova.mesh) as web:
        yield web
