import pytest

from novaberg_contracts.triples import Mention
from tests.support.fakten import ICH, Memory, day, entry, order


@pytest.fixture
async def twice():
    memory = Memory()
    for name, beziehung in (("Tom", "hat_freund"), ("Tommi", "hat_kollege")):
        await memory.say(ICH, beziehung, name)
        await memory.say(name, "mag", "Tee")
    return memory


async def merge(memory):
    return (await memory.run(order(zusammenlegen=(memory.id("Tommi"), memory.id("Tom"))))).merge


async def test_the_older_entity_survives_with_all_names_and_facts(twice):
    older, newer = twice.id("Tom"), twice.id("Tommi")
    await twice.say("Tom", "kennt", "Tommi")

    merged = await merge(twice)

    assert (merged.survivor, merged.retired) == (older, newer)
    assert twice.id("Tommi") == twice.id(Mention(entity_id=newer)) == older
    assert sorted(twice.lines("Tom")) == [
        "Nutzer hat_freund Tom",
        "Nutzer hat_kollege Tom",
        "Tom mag Tee",
        "Tom wird_genannt Tommi",
    ]


async def test_the_value_stated_last_supersedes_the_other(twice):
    await twice.say("Tom", "wohnt_in", "Hof")
    await twice.say("Tommi", "wohnt_in", "Ulm")
    await twice.say("Tom", "wohnt_in", "Hof")

    await merge(twice)

    assert twice.history("Tom", "wohnt_in") == ["Ulm", "Hof"]


async def test_an_announced_change_stays_announced(twice):
    await twice.announce("Tommi", "wohnt_in", "Ulm", entry=entry(day(6)))
    await twice.say("Tom", "wohnt_in", "Hof")

    await merge(twice)

    assert "Tom wohnt_in Hof (bis Juni 2027)" in twice.facts()


async def test_the_user_is_never_merged(twice):
    done = await twice.run(order(zusammenlegen=(twice.id(ICH), twice.id("Tom"))))

    assert (done.merge, done.failed) == (None, True)
