"""A service's domain tables, and the projection that alone writes them."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import MetaData

from novaberg_contracts import Envelope, Event
from novaberg_mesh.storage.database import Db

EventT = TypeVar("EventT", bound=Event)
Projector = Callable[[EventT, Envelope, Db], Awaitable[None]]


class Store:
    """Every table of `metadata` has a `pair` column, and can be rebuilt from the log."""

    def __init__(
        self, metadata: MetaData, migrations: Path, session: Mapping[str, str] | None = None
    ) -> None:
        self.metadata = metadata
        self.migrations = migrations
        self.session = session or {}
        """Postgres settings for the service's connections."""
        self._projectors: dict[type[Event], Projector[Any]] = {}

    def on(self, event: type[EventT]) -> Callable[[Projector[EventT]], Projector[EventT]]:
        """Project one of the service's own events. It may use nothing but the event."""

        def register(projector: Projector[EventT]) -> Projector[EventT]:
            self._projectors[event] = projector
            return projector

        return register

    def projects(self, envelope: Envelope) -> bool:
        return type(envelope.data) in self._projectors

    async def project(self, envelopes: Iterable[Envelope], db: Db) -> None:
        for envelope in filter(self.projects, envelopes):
            await self._projectors[type(envelope.data)](envelope.data, envelope, db)
