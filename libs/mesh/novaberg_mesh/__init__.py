"""What every service runs on: consuming, the outbox, joins, queries, health and logs."""

from novaberg_mesh.client import Asker, Client
from novaberg_mesh.errors import CannotStart, DatabaseDown, PairSealed, Unavailable, Unsafe
from novaberg_mesh.handling.context import Context, Nothing, Stamped, View
from novaberg_mesh.handling.joins import Joined
from novaberg_mesh.handling.ports import Port, PortAnswer, ReadersFailed
from novaberg_mesh.handling.processor import Processor
from novaberg_mesh.hosting.runner import Mesh, run_services
from novaberg_mesh.service import Service
from novaberg_mesh.settings import Settings
from novaberg_mesh.storage.database import Db
from novaberg_mesh.storage.store import Store

__all__ = [
    "Asker",
    "CannotStart",
    "Client",
    "Context",
    "DatabaseDown",
    "Db",
    "Joined",
    "Mesh",
    "Nothing",
    "PairSealed",
    "Port",
    "PortAnswer",
    "Processor",
    "ReadersFailed",
    "Service",
    "Settings",
    "Stamped",
    "Store",
    "Unavailable",
    "Unsafe",
    "View",
    "run_services",
]
