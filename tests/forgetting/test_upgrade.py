"""What format 1 was asked to forget, and kept all the same, does not become findable."""

from pathlib import Path

from novaberg.history.upkeep import import_user
from novaberg_contracts.gedaechtnis import ListMemories, Search
from tests.history.test_samples import opened
from tests.support.mesh import MARCH, eventually

SAMPLE = Path(__file__).with_name("format-1.jsonl.gz")
"""Besides the three things that stay, it tells of a casino, smoking, cheating and Rasmus."""


async def test_old_requests_are_honoured_when_the_passages_are_cut(nova, tmp_path):
    archive = opened(SAMPLE, tmp_path)
    await import_user(nova.door, archive)
    pair = (await nova.conversation(archive.user).address()).pair

    async def is_read():
        search = Search(text="Heizung", zone="Europe/Berlin")
        return (await nova.mesh.client.ask(pair, MARCH, search)).complete

    await eventually(is_read)

    memories = (await nova.mesh.client.ask(pair, MARCH, ListMemories())).memories
    assert [memory.inhalt for memory in memories] == [
        "Im Flur tropft die Heizung.",
        "Die Quitten sind reif.",
        "Mein Fahrrad steht im Heizungskeller.",
    ]
