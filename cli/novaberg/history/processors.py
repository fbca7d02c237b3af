"""Every service's processor, for the commands that work on all their tables."""

from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_mesh import Mesh, Processor
from novaberg_mesh.storage.outbox import Outbox


def processors(mesh: Mesh) -> list[Processor]:
    """The gateway's comes last: its tables say which pairs there are."""
    names = sorted(SERVICES, key=lambda name: name == "gateway")
    return [mesh.processor(service) for service in load_services(names)]


async def published(mesh: Mesh) -> list[Processor]:
    """All of them, once the log has every event that they have committed."""
    everyone = processors(mesh)
    await Outbox.restore(*(processor.outbox for processor in everyone))
    for processor in everyone:
        await processor.outbox.flush_all()
    return everyone
