"""What users exported with any release opens whole. `make_sample.py` writes these files."""

import gzip
from pathlib import Path

import pytest

from novaberg.history.archive import Archive
from novaberg.history.upkeep import erase_user, import_user
from novaberg_contracts import EVENT_TYPES
from novaberg_contracts.gedaechtnis import Search
from novaberg_contracts.mesh import Erased
from novaberg_contracts.report import Holdings
from tests.support.mesh import eventually

SAMPLES = sorted(Path(__file__).with_name("exports").glob("*.jsonl.gz"))


def opened(sample, folder):
    path = folder / sample.stem
    path.write_bytes(gzip.decompress(sample.read_bytes()))
    return Archive(path)


def test_the_samples_hold_every_event_type_that_an_export_can(tmp_path):
    held = {event.type for sample in SAMPLES for event in opened(sample, tmp_path).events()}

    assert held == EVENT_TYPES.keys() - {Erased.event_type}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
async def test_a_sample_imports_whole_and_its_conversation_goes_on(home, sample, tmp_path):
    archive = opened(sample, tmp_path)
    expected = sample.with_name(sample.name.replace(".jsonl.gz", ".json")).read_text("utf-8")
    talk = home.conversation(archive.user)
    talk.at = max(event.at for event in archive.events())

    assert await import_user(home.door, archive) == archive.size

    assert await talk.holdings() == Holdings.model_validate_json(expected)
    assert "Erfurt" in (await talk.say("Wo wohnt meine Schwester?")).reply
    await erase_user(home.door, archive.user)


async def test_what_format_1_did_not_keep_is_found_after_an_import(home, tmp_path):
    archive = opened(SAMPLES[0].with_name("v1.jsonl.gz"), tmp_path)
    talk = home.conversation(archive.user)
    talk.at = max(event.at for event in archive.events())
    await import_user(home.door, archive)
    search, pair = Search(text="Schuhe", zone="UTC"), archive.pairs["nova"]

    async def is_read():
        return (await home.mesh.client.ask(pair, talk.at, search)).complete

    await eventually(is_read)
    kept, forgotten = [await talk.say(q) for q in ("wie groß sind meine füße", "Wo wohnt Jan?")]

    assert "Meine Schuhgröße ist 39." in kept.recalled
    assert "Gotha" not in " ".join((forgotten.reply, *forgotten.recalled))
    await erase_user(home.door, archive.user)
