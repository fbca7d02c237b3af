"""Answers queries as the services would have at an earlier speaking time."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime
from typing import Any, cast

from novaberg_contracts import Query
from novaberg_contracts.base import AnswerT
from novaberg_mesh.client import Asker
from novaberg_mesh.history.reading import LogReader
from novaberg_mesh.history.scratch import Scratch, scratch_of
from novaberg_mesh.hosting.runner import Mesh
from novaberg_mesh.service import Service


class _Past:
    def __init__(self, copies: Sequence[Scratch]) -> None:
        self._copies = {query: copy for copy in copies for query in copy.service.answerers}

    async def ask(self, pair: str, at: datetime, query: Query[AnswerT]) -> AnswerT:
        copy = self._copies[type(query)]
        view = copy.view(pair, at, copy.service.tuned())
        return cast(AnswerT, await copy.service.answerers[type(query)](query, view))


@asynccontextmanager
async def as_of(
    mesh: Mesh, services: Sequence[Service[Any, Any]], pair: str, at: datetime
) -> AsyncIterator[Asker]:
    """The services, knowing only the pair's turns up to `at`."""
    async with AsyncExitStack() as stack:
        copies = {
            s.name: await stack.enter_async_context(scratch_of(s, mesh.settings)) for s in services
        }
        with LogReader(mesh.client, [f"{name}.>" for name in copies], [pair]) as log:
            async for envelope in log.events():
                if envelope.at <= at:
                    await copies[envelope.service].apply([envelope])
        yield _Past(list(copies.values()))
