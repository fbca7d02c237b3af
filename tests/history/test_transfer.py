import json

import pytest

from novaberg.errors import CommandError
from novaberg.history.archive import Archive, Writer
from novaberg.history.upkeep import erase_user, import_user, rebuild_all
from novaberg.session import load_services
from novaberg_contracts import Envelope
from novaberg_gateway.domain.refusal import Refused
from tests.history.lives import live, log_of
from tests.history.remains import files_holding, tables_holding

SECRET = "Quakenbrück"
BERT = [f"Mein Onkel Zacharias wohnt in {SECRET}.", f"Notiere: Schlüssel in {SECRET} abholen"]


async def test_erasing_leaves_no_word_of_the_user_and_all_of_the_others(home, anna, folder):
    bert = await live(home.conversation("bert"), BERT)
    pair = (await bert.address()).pair
    late = (await log_of(home, pair))[2]
    hers = await log_of(home, (await anna.address()).pair), await anna.holdings()
    assert await tables_holding(home, SECRET)
    assert files_holding(folder, SECRET)

    await erase_user(home.door, "bert")
    await rebuild_all(home.door, check=False)

    assert await tables_holding(home, SECRET) == await tables_holding(home, "bert") == set()
    assert files_holding(folder, SECRET) == []
    assert (await log_of(home, hers[0][0].pair), await anna.holdings()) == hers
    assert (await bert.address()).pair != pair
    for service in load_services(["perception", "sachlage"]):
        await home.mesh.processor(service).receive(late)
    assert await tables_holding(home, SECRET) == set()


async def test_an_export_comes_back_whole_and_the_conversation_goes_on(home, anna, exported):
    carla = await live(
        home.conversation("carla"), ["Meine Tante Ruth wohnt in Celle.", "Notiere: Rosen schneiden"]
    )
    before, path = await carla.holdings(), await exported(home, "carla")
    await erase_user(home.door, "carla")
    archive = Archive(path)

    assert await import_user(home.door, archive) == archive.size
    assert await import_user(home.door, archive) == 0

    assert "Erfurt" not in path.read_text("utf-8")
    assert await carla.holdings() == before
    assert len(await log_of(home, archive.pairs["nova"])) == archive.size
    assert "Celle" in (await carla.say("Wo wohnt sie?")).reply


async def test_a_user_with_another_history_is_refused(home, exported):
    emil = await live(home.conversation("emil"), ["Hallo"])
    archive = Archive(await exported(home, "emil"))
    await erase_user(home.door, "emil")
    await emil.say("Guten Tag")

    with pytest.raises(CommandError, match="different history"):
        await import_user(home.door, archive)
    assert await log_of(home, archive.pairs["nova"]) == []


async def test_an_unknown_user_is_named(home):
    with pytest.raises(Refused, match="no user 'niemand'"):
        await erase_user(home.door, "niemand")


def foreign(lines):
    """The same events, signed as someone else's."""
    writer = Writer()
    header = writer.header("bert")
    return [header, *(writer.event(Envelope.decode(line)) for line in lines[1:-1]), writer.end()]


DAMAGES = {
    "line 6: the file is cut off": lambda lines: lines[:5],
    "line 5: it is cut off": lambda lines: [*lines[:4], lines[4][:50]],
    "line 3: it was edited": lambda lines: [line.replace("Erfurt", "Gotha") for line in lines],
    "line 4: .* the line before it is missing": lambda lines: lines[:3] + lines[4:],
    "line 1: this is not an export": lambda _: ['{"text": "Hallo"}'],
    "line 1: the file is cut off": lambda _: [],
    "line 1: format version 3 is newer": lambda lines: [
        json.dumps({**json.loads(lines[0]), "version": 3})
    ],
    "line 2: the event belongs to another user": foreign,
}


async def test_a_damaged_export_is_refused_with_its_line_and_cause(home, anna, exported):
    path = await exported(home, "anna")
    lines = path.read_text("utf-8").splitlines()

    for cause, damage in DAMAGES.items():
        path.write_text("\n".join(damage(lines)), "utf-8")
        with pytest.raises(CommandError, match=cause):
            Archive(path)

    path.write_text("\r\n".join([*lines, "", ""]), "utf-8-sig", newline="")
    assert Archive(path).size == len(lines) - 2
