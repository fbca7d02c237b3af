import pytest

from novaberg_contracts.fakten import ListEntities, ListFacts
from novaberg_contracts.forgetting import Sieve, SiftFacts
from novaberg_fakten.domain.views import queries
from novaberg_fakten.domain.views.sifting import sift
from tests.support.fakten import ICH, Memory, candidate, day, entry, order, sister, triple


def everything(memory):
    reader = memory.reader()
    answers = queries.list_facts(reader, ListFacts()), queries.list_entities(reader, ListEntities())
    return " ".join(answer.model_dump_json() for answer in answers)


async def test_a_forgotten_fact_is_gone_from_history_and_from_other_facts_evidence():
    memory = Memory()
    await memory.run(
        order(candidate(triple(ICH, "hat_erkrankung", "Asthma"), triple(ICH, "mag", "Tee")))
    )

    asked = SiftFacts(sieve=Sieve(), tripel=[triple(ICH, "hat_erkrankung", modus="vergessen")])
    (fact,) = sift(memory.reader(), asked).facts
    assert (fact.wert, fact.turns, fact.is_named) == ("Asthma", (1,), True)
    assert "Asthma" in everything(memory)

    memory.forget(1, facts=[fact.id], drawn=[])

    assert memory.history(ICH, "hat_erkrankung", audit=True) == []
    assert memory.facts() == {"Nutzer mag Tee"}
    assert "Asthma" not in everything(memory) + str(memory.graph.facts)


async def test_forgetting_a_value_does_not_revive_the_one_before():
    memory = Memory()
    await memory.say(ICH, "wohnt_in", "Hof")
    await memory.say(ICH, "wohnt_in", "Ulm")
    await memory.say(ICH, "wohnt_in", "Ulm", modus="vergessen")

    assert (memory.facts(), memory.found("Ulm")) == (set(), [])


async def test_a_forgotten_plan_leaves_no_end_on_the_present():
    memory = Memory()
    await memory.say("Mira", "wohnt_in", "Hof")
    await memory.announce("Mira", "wohnt_in", "Ulm", entry=entry(day(6)))
    await memory.say("Mira", "wohnt_in", "Ulm", modus="vergessen")

    assert memory.facts() == {"Mira wohnt_in Hof"}


@pytest.mark.parametrize(
    "last",
    [
        triple(sister("Mira"), "wohnt_in", "Ulm"),
        triple(sister("Mira"), "wohnt_in", modus="ende"),
        triple(sister("Mira"), "wohnt_in", "Ulm", modus="korrektur"),
        triple(sister("Mira"), "wohnt_in", "Hof", modus="korrektur", verneint=True),
        triple(sister(), "heisst", "Ulma", modus="korrektur"),
        triple(ICH, "hat_freund", "Ulma"),
    ],
)
async def test_forgetting_a_turn_undoes_all_that_came_from_it(last):
    memory = Memory()
    await memory.say(sister("Mira"), "wohnt_in", "Gera")
    await memory.say("Mira", "wohnt_in", "Hof")
    await memory.run(order(candidate(last)))

    memory.forget(3)

    assert memory.facts() - {"Mira heisst Mira"} == {
        "Nutzer hat_schwester Mira",
        "Mira wohnt_in Hof",
    }
    assert "Ulm" not in everything(memory)


async def test_a_person_can_be_forgotten_whole_but_the_user_cannot():
    memory = Memory()
    await memory.say(sister("Mira"), "wohnt_in", "Hof")
    await memory.say(ICH, "mag", "Tee")

    await memory.say(ICH, "*", modus="vergessen")
    await memory.say("Mira", "*", modus="vergessen")

    assert memory.facts() == {"Nutzer mag Tee"}
    assert "Mira" not in everything(memory)
