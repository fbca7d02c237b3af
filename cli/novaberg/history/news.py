"""Which events of an export are new here. What has expired or was erased here is not."""

from dataclasses import dataclass, field
from uuid import UUID

from novaberg.history.archive import Archive
from novaberg_contracts import Envelope
from novaberg_contracts.gateway import InputAccepted
from novaberg_mesh import Client
from novaberg_mesh.history import archive as expired
from novaberg_mesh.history.reading import LogReader, SeenIds


@dataclass
class News:
    last_known: dict[str, int] = field(default_factory=dict)
    """By pair: the export's last line that needs no import."""
    expired_through: dict[str, int] = field(default_factory=dict)
    """By pair: the last turn whose events may be missing here on purpose."""

    def holds(self, line: int, envelope: Envelope) -> bool:
        is_later = line > self.last_known.get(envelope.pair, 0)
        return is_later and envelope.turn > self.expired_through.get(envelope.pair, -1)


async def news_in(archive: Archive, client: Client) -> News | None:
    """None unless each pair's history is the beginning of the other one.

    The inputs tell that, as they keep their ids for good.
    """
    news, pairs = News(), archive.pairs.values()
    only_here: dict[UUID, str] = {}
    only_there: set[str] = set()
    with SeenIds() as known, LogReader(client, pairs=pairs) as log:
        async for envelope in log.events():
            known.add(envelope.id)
            if isinstance(envelope.data, InputAccepted):
                only_here[envelope.id] = envelope.pair
        for line, envelope in enumerate(archive.events(), start=1):
            if envelope.id in known:
                news.last_known[envelope.pair] = line
                only_here.pop(envelope.id, None)
            elif isinstance(envelope.data, InputAccepted):
                only_there.add(envelope.pair)
    if not only_there.isdisjoint(only_here.values()):
        return None
    news.last_known |= dict.fromkeys(only_here.values(), archive.size)
    for pair in set(pairs) - log.erased:
        if (checkpoint := (await expired.Archive.of(client, pair)).checkpoint).pages:
            news.expired_through[pair] = checkpoint.turn
    return news
