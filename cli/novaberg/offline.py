"""The gateway for commands that start no turn."""

from novaberg.session import Site
from novaberg_gateway.door import Door
from novaberg_mesh import Mesh
from novaberg_mesh.storage.schema import migrate


async def door_without_turns(mesh: Mesh, site: Site) -> Door:
    """Running the gateway would admit waiting messages, which so short a command cannot answer."""
    door = Door(mesh)
    if site.ours or not await mesh.client.is_ready("gateway"):
        await migrate(door.db, door.gateway.service.store)
    return door
