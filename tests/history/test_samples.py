"""What users exported with any release opens whole. `make_sample.py` writes these files."""

import gzip
from pathlib import Path

import pytest

from novaberg.history.archive import Archive
from novaberg.history.upkeep import erase_user, import_user
from novaberg.session import load_services
from novaberg_contracts import EVENT_TYPES
from novaberg_contracts.gateway import TurnSettled
from novaberg_contracts.gedaechtnis import Search
from novaberg_contracts.mesh import Erased
from novaberg_contracts.report import Holdings
from novaberg_contracts.services import SERVICES
from tests.history.make_sample import USER
from tests.support.mesh import eventually

SAMPLES = sorted(Path(__file__).with_name("exports").glob("*.jsonl.gz"))


def opened(sample, folder):
    path = folder / sample.stem
    path.write_bytes(gzip.decompress(sample.read_bytes()))
    return Archive(path)


def end_of(archive):
    """Not the latest time in it, which a wrong clock may have given."""
    return [event.at for event in archive.events() if event.type == TurnSettled.event_type][-1]


@pytest.fixture
async def erased_afterwards(home):
    """All samples are of one user."""
    yield
    await erase_user(home.door, USER)


def test_the_samples_hold_every_event_type_that_an_export_can(tmp_path):
    load_services(SERVICES)  # Their private event types exist only then.
    held = {event.type for sample in SAMPLES for event in opened(sample, tmp_path).events()}

    assert held == EVENT_TYPES.keys() - {Erased.event_type}


@pytest.mark.usefixtures("erased_afterwards")
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
async def test_a_sample_imports_whole_and_its_conversation_goes_on(home, sample, tmp_path):
    archive = opened(sample, tmp_path)
    expected = sample.with_name(sample.name.replace(".jsonl.gz", ".json")).read_text("utf-8")
    talk = home.conversation(archive.user)
    talk.at = end_of(archive)

    assert await import_user(home.door, archive) == archive.size

    assert dict(await talk.holdings()) == dict(Holdings.model_validate_json(expected))
    assert "Erfurt" in (await talk.say("Wo wohnt meine Schwester?")).reply


@pytest.mark.usefixtures("erased_afterwards")
async def test_what_format_1_did_not_keep_is_found_after_an_import(home, tmp_path):
    archive = opened(SAMPLES[0].with_name("v1.jsonl.gz"), tmp_path)
    talk = home.conversation(archive.user)
    talk.at = end_of(archive)
    await import_user(home.door, archive)
    search, pair = Search(text="Schuhe", zone="UTC"), archive.pairs["nova"]

    async def is_read():
        return (await home.mesh.client.ask(pair, talk.at, search)).complete

    await eventually(is_read)
    kept, forgotten = [await talk.say(q) for q in ("wie groß sind meine füße", "Wo wohnt Jan?")]

    assert "Meine Schuhgröße ist 39." in kept.recalled
    assert "Gotha" not in " ".join((forgotten.reply, *forgotten.recalled))
