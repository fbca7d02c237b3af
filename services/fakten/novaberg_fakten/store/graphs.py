"""Keeps the graphs of recently active pairs in memory.

Every read first asks Postgres how far the pair's changes have got, and fetches the rows that it
lacks. So a replica never answers from stale records, nor from memory while Postgres is down.
"""

from novaberg_contracts.fakten import EntityRecord, FactRecord
from novaberg_fakten.domain.graph import Graph
from novaberg_fakten.store import reads
from novaberg_mesh import Db

MAX_FACTS = 15_000
MAX_PAIRS = 256


class Graphs:
    def __init__(self) -> None:
        self._recent: dict[str, tuple[Graph, str]] = {}

    async def of(self, db: Db, pair: str) -> Graph:
        """The pair's committed graph. Call this before writing, and change only a fork of it."""
        graph, written_by = self._recent.get(pair, (Graph(pair), ""))
        epoche, stand, writer = await reads.head(db, pair)
        rebuilt = graph.stand == stand and written_by != writer
        if rebuilt or graph.epoche != epoche or graph.stand > stand:
            graph = Graph(pair)
        if graph.stand < stand:
            graph = graph.fork()
            # Facts first: whatever is committed in between, the entities that they name are read.
            facts = await reads.changed(db, FactRecord, pair, graph.stand)
            graph.load(await reads.changed(db, EntityRecord, pair, graph.stand), facts)
            graph.epoche, graph.stand = epoche, stand
        self._keep(pair, graph, writer)
        return graph

    def _keep(self, pair: str, graph: Graph, writer: str) -> None:
        recent = self._recent
        unchanged = recent.pop(pair, (None,))[0] is graph
        recent[pair] = (graph, writer)
        while not unchanged and len(recent) > 1 and self._full():
            del recent[next(iter(recent))]

    def _full(self) -> bool:
        facts = sum(len(graph.facts) for graph, _ in self._recent.values())
        return facts > MAX_FACTS or len(self._recent) > MAX_PAIRS
