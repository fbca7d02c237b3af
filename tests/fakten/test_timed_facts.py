import pytest

from novaberg_contracts.timeline import EventResult
from novaberg_contracts.triples import EventReading
from tests.support.fakten import (
    ICH,
    Memory,
    candidate,
    day,
    entered,
    entry,
    linked,
    order,
    sister,
    triple,
)

JUNE = entry(day(6))


@pytest.fixture
async def moving():
    memory = Memory()
    await memory.say("Mira", "wohnt_in", "Erfurt")
    await memory.announce("Mira", "wohnt_in", "Kiel", entry=JUNE)
    return memory


def states(memory, at=None):
    return {fact.objekt.name: fact.zustand for fact in memory.mappe("Mira", at).facts}


async def test_the_predecessor_answers_the_present_until_the_month_is_over(moving):
    assert states(moving) == {"Erfurt": "gilt", "Kiel": "kuenftig"}
    assert states(moving, day(6, 30)) == {"Erfurt": "uebergang", "Kiel": "uebergang"}
    assert states(moving, day(7)) == {"Erfurt": "vorbei", "Kiel": "gilt"}


async def test_both_facts_follow_the_entry_to_its_day(moving):
    await moving.run(order(entries=(entry(day(6, 12), "day", id=JUNE.id),)))

    assert moving.lines("Mira") == [
        "Mira wohnt_in Erfurt (bis 12. Juni 2027)",
        "Mira wohnt_in Kiel (ab 12. Juni 2027, Umzug) [kuenftig]",
    ]
    assert states(moving, day(6, 12)) == {"Erfurt": "vorbei", "Kiel": "gilt"}


async def test_an_event_that_is_called_off_restores_the_predecessor(moving):
    off = JUNE.model_copy(update={"zustand": "abgesagt"})
    result = await moving.announce("Mira", "wohnt_in", "Kiel", entry=off, ausgang="abgesagt")

    assert (result.ausgang, result.geschlossen[0].nichtig) == ("abgeloest", "entfallen")
    assert moving.lines("Mira", day(8)) == ["Mira wohnt_in Erfurt"]


async def test_a_deleted_entry_leaves_the_last_known_start(moving):
    await moving.run(order(entries=(JUNE.model_copy(update={"zustand": "geloescht"}),)))

    assert states(moving, day(7))["Kiel"] == "gilt"


async def test_a_statement_about_the_present_replaces_only_the_predecessor(moving):
    await moving.say("Mira", "wohnt_in", "Gera")

    assert states(moving) == {"Gera": "gilt", "Kiel": "kuenftig"}
    assert moving.history("Mira", "wohnt_in") == ["Erfurt", "Gera", "Kiel"]


async def test_stating_the_announced_value_ends_the_transition(moving):
    moving.now = day(6, 20)
    await moving.say("Mira", "wohnt_in", "Kiel")

    assert states(moving) == {"Erfurt": "vorbei", "Kiel": "gilt"}


async def test_a_second_announcement_replaces_the_pending_fact(moving):
    await moving.announce("Mira", "wohnt_in", "Bonn", entry=entry(day(9)))

    assert states(moving, day(7)) == {"Erfurt": "gilt", "Bonn": "kuenftig"}


async def test_a_corrected_destination_keeps_its_time(moving):
    await moving.say("Mira", "wohnt_in", "Bonn", modus="korrektur", statt="Kiel")

    assert states(moving) == {"Erfurt": "gilt", "Bonn": "kuenftig"}


@pytest.mark.parametrize(
    ("when", "history"),
    [
        (day(3), ["Erfurt", "Kiel"]),
        (day(11, year=2026), ["Erfurt", "Kiel"]),
        (day(5, year=2019), ["Kiel", "Erfurt"]),
    ],
)
async def test_a_reported_event_is_history_only_if_it_is_long_past(when, history):
    memory = Memory()
    await memory.say("Mira", "wohnt_in", "Erfurt")
    await memory.announce("Mira", "wohnt_in", "Kiel", entry=entry(when), zeitlage="berichtet")

    assert memory.history("Mira", "wohnt_in") == history
    assert states(memory)[history[-1]] == "gilt"


async def test_an_announced_end_holds_until_its_day():
    memory = Memory()
    await memory.say("Mira", "arbeitet_bei", "Zeiss")
    last_day = entry(day(5, 31), "day", "stellenwechsel")
    await memory.announce("Mira", "arbeitet_bei", "Zeiss", entry=last_day, modus="ende")

    assert (states(memory), states(memory, day(6))) == ({"Zeiss": "gilt"}, {})


@pytest.mark.parametrize(
    ("ausgang", "grund"), [("fehler", "ereignis_fehlt"), ("ohne_zeit", "zukunft_ohne_zeit")]
)
async def test_a_future_without_an_entry_is_not_stored_but_its_person_is(ausgang, grund):
    memory = Memory()
    plan = candidate(triple(sister("Mira"), "wohnt_in", "Kiel"), kuenftig=True, zeitausdruck="bald")
    done = await memory.run(order(plan, ereignisse=(EventResult(kandidat=0, ausgang=ausgang),)))

    assert done.results[0].grund == grund
    assert memory.facts() == {"Nutzer hat_schwester Mira"}


async def test_the_link_that_introduces_someone_is_not_timed_by_their_event():
    memory, tom = Memory(), linked("Kollege", "hat_kollege", "Tom")
    both = candidate(
        triple(tom, "wohnt_in", "Kiel"), triple(ICH, "hat_kollege", tom), kuenftig=True
    )
    await memory.run(order(both, ereignisse=entered(JUNE)))

    assert "Nutzer hat_kollege Tom" in memory.facts()


async def test_an_event_without_a_triple_establishes_its_person():
    memory, opa = Memory(), linked("Opa", "hat_verwandte", "Karl")
    reading = EventReading(person=opa, art="operation", titel="Operation")
    told = candidate(beleg="Opa Karl wird im Mai operiert", subjekt=opa, ereignis=reading)
    done = await memory.run(order(told, ereignisse=entered(entry(day(5), art="operation"))))

    assert memory.facts() == {"Nutzer hat_verwandte Karl (Opa)"}
    assert {binding.mention: binding.entity.name for binding in done.bindings}[opa] == "Karl"
