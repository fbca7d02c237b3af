from datetime import timedelta

import pytest

from novaberg_fakten.domain.tuning import Tuning
from novaberg_fakten.domain.views.decay import strength
from tests.support.fakten import ICH, Memory, day, entry, sister


@pytest.fixture
async def web():
    memory = Memory()
    await memory.say(sister("Mira"), "arbeitet_als", "Hebamme")
    await memory.say("Mira", "arbeitet_bei", "Helios")
    await memory.say("Helios", "liegt_in", "Erfurt", typ="organisation")
    await memory.say("Erfurt", "liegt_in", "Thüringen", typ="ort")
    await memory.say("Jan", "arbeitet_bei", "Helios")
    await memory.say("Jan", "mag", "Tee")
    await memory.say(ICH, "mag", "Jazz")
    return memory


async def test_it_reaches_two_degrees_both_ways_with_the_users_own_facts_last(web):
    assert [(fact.grad, fact.text) for fact in web.mappe("Mira").facts] == [
        (1, "Mira arbeitet_bei Helios"),
        (1, "Mira arbeitet_als Hebamme"),
        (1, "Nutzer hat_schwester Mira"),
        (2, "Jan arbeitet_bei Helios"),
        (2, "Helios liegt_in Erfurt"),
        (2, "Nutzer mag Jazz"),
    ]


async def test_depth_is_a_parameter(web):
    assert len(web.lines("Mira", tiefe=1)) == 3
    assert "Jan mag Tee" in web.lines("Mira", tiefe=3)


async def test_the_relation_asked_about_comes_first(web):
    assert web.lines("Mira", beziehungen=("liegt_in",))[0] == "Helios liegt_in Erfurt"


@pytest.mark.parametrize("padding", [0, 20, 25])
async def test_the_cap_cuts_at_a_line_and_never_within_a_change(padding):
    memory = Memory()
    await memory.say("Mira", "wohnt_in", "Erfurt")
    await memory.announce("Mira", "wohnt_in", "Kiel", entry=entry(day(6)))
    for number in range(11):
        await memory.say("Mira", "mag", f"{number:02} " + "x" * (89 + padding * (number == 0)))

    mappe = memory.mappe("Mira")

    assert sum(len(fact.text) for fact in mappe.facts) <= 1200
    assert (len(mappe.facts), mappe.gekuerzt) == ((13, 0) if padding == 0 else (11, 2))
    assert ("gekürzt" in mappe.text) == (padding > 0)


async def test_a_known_entity_without_facts_is_empty(web):
    await web.say("Erfurt", "liegt_in", typ="ort", modus="ende")

    assert web.mappe("Thüringen").status == "leer"


@pytest.mark.parametrize(("days", "expected"), [(0, 1.0), (30, 0.956), (365, 0.578)])
def test_strength_falls_with_the_days_since_a_fact_was_stated(days, expected):
    assert round(strength(day(1), day(1) + timedelta(days), Tuning()), 3) == expected


async def test_a_dormant_fact_is_not_shown_until_it_is_stated_again(web):
    assert web.lines("Jan", web.now + timedelta(1534))
    web.now += timedelta(1536)
    assert web.mappe(sister()).status == "leer"

    assert (await web.say("Mira", "arbeitet_bei", "Helios")).ausgang == "identisch"
    assert web.lines("Mira") == ["Mira arbeitet_bei Helios"]
