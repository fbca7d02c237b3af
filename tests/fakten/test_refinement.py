import pytest

from novaberg_contracts.triples import Mention
from tests.support.fakten import ICH, Memory, linked

PAIRS = [
    ("Eltern", "hat_mutter", "Mutter"),
    ("Eltern", "hat_vater", "Vater"),
    ("Geschwister", "hat_schwester", "Schwester"),
    ("Geschwister", "hat_bruder", "Bruder"),
    ("Verwandte", "hat_kind", "Tochter"),
    ("Verwandte", "hat_verwandte", "Tante"),
    ("Großeltern", "hat_verwandte", "Oma"),
    ("Enkel", "hat_verwandte", "Enkelin"),
]


def relative(word):
    return linked(word, "hat_verwandte", "Kim")


@pytest.mark.parametrize(("vague", "beziehung", "exact"), PAIRS)
@pytest.mark.parametrize("vague_first", [True, False])
async def test_only_the_exact_link_is_kept(vague, beziehung, exact, vague_first):
    memory = Memory()
    said = [("hat_verwandte", relative(vague)), (beziehung, linked(exact, beziehung, "Kim"))]
    for link in said if vague_first else reversed(said):
        await memory.say(ICH, *link)
    assert memory.found(linked(exact, beziehung)) == memory.found("Kim") == ["Kim"]
    assert [fact.split()[1] for fact in memory.facts()] == [beziehung]


async def test_a_parent_may_be_filed_as_the_mother_but_an_aunt_may_not():
    assert (await Memory().say(ICH, "hat_mutter", relative("Eltern"))).ausgang != "verworfen"
    assert (await Memory().say(ICH, "hat_mutter", relative("Tante"))).grund == "nicht_belegt"


async def test_a_parents_name_does_not_go_to_the_nameless_mother():
    memory, mother = Memory(), linked("Mutter", "hat_mutter")
    await memory.say(mother, "wohnt_in", "Jena")
    await memory.say(ICH, "hat_verwandte", relative("Eltern"))
    assert memory.id(mother) != memory.id(Mention(name="Kim"))


async def test_forgetting_the_exact_link_brings_the_vague_one_back():
    memory = Memory()
    await memory.say(ICH, "hat_verwandte", relative("Eltern"))
    before = memory.facts()
    await memory.say(ICH, "hat_vater", "Kim")
    memory.forget(memory.turn)
    assert memory.facts() == before
