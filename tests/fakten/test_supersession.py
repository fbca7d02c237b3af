import pytest

from tests.support.fakten import ICH, NOVA, Memory, day, linked, sister


@pytest.fixture
async def moved():
    memory = Memory()
    for town in ("Kiel", "Ulm"):
        await memory.say("Mira", "wohnt_in", town)
    return memory


async def test_a_new_value_ends_the_old_one_where_it_begins(moved):
    result = await moved.say("Mira", "wohnt_in", "Kiel")

    assert result.ausgang == "abgeloest"
    assert [fact.gilt_bis for fact in result.geschlossen] == [result.fact.gilt_ab]
    assert moved.history("Mira", "wohnt_in") == ["Kiel", "Ulm", "Kiel"]


async def test_two_pets_both_stay():
    memory = Memory()
    await memory.say(ICH, "hat_haustier", "Flocke", rolle="Katze")
    await memory.say(ICH, "hat_haustier", "Benno", rolle="Hund")

    assert memory.facts() == {
        "Nutzer hat_haustier Flocke (Katze)",
        "Nutzer hat_haustier Benno (Hund)",
    }


@pytest.mark.parametrize("named", ["Ulm", None])
async def test_an_end_leaves_the_present_unknown(moved, named):
    assert (await moved.say("Mira", "wohnt_in", named, modus="ende")).ausgang == "abgeloest"
    assert moved.facts() == set()
    assert moved.history("Mira", "wohnt_in") == ["Kiel", "Ulm"]


@pytest.mark.parametrize("statt", ["Ulm", None])
async def test_a_correction_replaces_the_value_and_inherits_its_start(moved, statt):
    result = await moved.say("Mira", "wohnt_in", "Bonn", modus="korrektur", statt=statt)

    assert result.fact.gilt_ab == result.geschlossen[0].gilt_ab < moved.now
    assert moved.history("Mira", "wohnt_in") == ["Kiel", "Bonn"]
    assert "Ulm" in moved.history("Mira", "wohnt_in", audit=True)


async def test_a_correction_of_the_past_leaves_the_present(moved):
    await moved.say("Mira", "wohnt_in", "Jena", modus="korrektur", statt="Kiel")

    assert moved.history("Mira", "wohnt_in") == ["Jena", "Ulm"]
    assert moved.facts() == {"Mira wohnt_in Ulm"}


async def test_a_denial_restores_what_the_wrong_fact_had_superseded(moved):
    await moved.say("Mira", "wohnt_in", "Ulm", modus="korrektur", verneint=True)

    assert moved.facts() == {"Mira wohnt_in Kiel"}


async def test_only_never_strikes_a_value_from_history(moved):
    denial = {"modus": "korrektur", "verneint": True}
    plain = await moved.say("Mira", "wohnt_in", "Kiel", beleg="Sie wohnt nicht in Kiel", **denial)
    assert plain.grund == "kein_bestand"

    await moved.say("Mira", "wohnt_in", "Kiel", beleg="Sie hat nie in Kiel gewohnt", **denial)
    assert moved.history("Mira", "wohnt_in") == ["Ulm"]


async def test_the_past_does_not_touch_the_present(moved):
    assert (await moved.say("Mira", "wohnt_in", "Gera", modus="frueher")).ausgang == "angelegt"
    assert (await moved.say("Mira", "wohnt_in", "Kiel", modus="frueher")).ausgang == "identisch"
    assert moved.history("Mira", "wohnt_in") == ["Gera", "Kiel", "Ulm"]
    assert moved.facts() == {"Mira wohnt_in Ulm"}


async def test_a_new_birthplace_is_a_correction():
    memory = Memory()
    await memory.say(ICH, "geboren_in", "Hof")
    await memory.say(ICH, "geboren_in", "Plauen")

    assert memory.history(ICH, "geboren_in") == ["Plauen"]


@pytest.mark.parametrize(("first", "second"), [("Pilze", "pilze"), ("Pilz", "Pilze")])
async def test_a_dislike_ends_the_liking_for_that_value_alone(first, second):
    memory = Memory()
    await memory.say(ICH, "mag", first)
    await memory.say(ICH, "mag", "Tee")
    await memory.say(ICH, "mag_nicht", second)

    assert memory.facts() == {"Nutzer mag Tee", f"Nutzer mag_nicht {second}"}


async def test_a_symmetric_fact_is_stored_once_and_supersedes_at_both_ends():
    memory = Memory()
    await memory.say("Ute", "hat_partner", "Jan")
    await memory.say("Eva", "hat_partner", "Kai")
    assert (await memory.say("Jan", "hat_partner", "Ute")).ausgang == "identisch"

    await memory.say("Kai", "hat_partner", "Ute")

    assert memory.facts() == {"Kai hat_partner Ute"}


async def test_a_separation_ends_a_marriage_whichever_word_the_reader_chose():
    memory = Memory()
    await memory.say(ICH, "verheiratet_mit", "Jan")

    assert (await memory.say(ICH, "hat_partner", "Jan", modus="ende")).ausgang == "abgeloest"
    assert memory.facts() == set()


async def test_a_weaker_source_neither_closes_nor_refreshes():
    memory = Memory()
    stated = await memory.say("Zeiss", "liegt_in", "Jena", typ="organisation")
    model = {"typ": "organisation", "sprecher": "modell"}

    assert (await memory.say("Zeiss", "liegt_in", "Gera", **model)).grund == "rang"
    assert (
        await memory.say("Zeiss", "liegt_in", "Jena", **model)
    ).fact.gesagt == stated.fact.gesagt


async def test_a_research_result_is_marked_until_the_user_confirms_it():
    memory = Memory()
    await memory.say("Gotha", "liegt_in", "Thüringen", typ="ort", sprecher="recherche")
    assert memory.facts() == {"Gotha liegt_in Thüringen [recherche]"}

    await memory.say("Gotha", "liegt_in", "Thüringen", typ="ort")
    assert memory.facts() == {"Gotha liegt_in Thüringen"}


async def test_world_knowledge_stays_out_of_the_users_life():
    memory = Memory()
    await memory.say(sister("Mira"), "mag", "Tee")

    assert (await memory.say("Mira", "wohnt_in", "Rom", sprecher="modell")).grund == "ausser_kanon"


async def test_the_character_may_speak_of_herself():
    result = await Memory().say(NOVA, "mag", "Sterne", sprecher="nova")

    assert result.fact.text == "Charakter mag Sterne [nova]"


async def test_a_different_type_closes_the_classes_filed_under_the_old_one():
    memory = Memory()
    await memory.say("Luna", "ist_ein", "Katze", typ="tier")
    assert memory.mappe("Luna").entity.typ == "tier"

    await memory.say("Luna", "ist_ein", "Segelboot", typ="objekt")
    await memory.say("Luna", "ist_ein", "Erbstück", typ="sonstiges")

    assert memory.mappe("Luna").entity.typ == "objekt"
    assert memory.facts() == {"Luna ist_ein Segelboot", "Luna ist_ein Erbstück"}


async def test_a_name_changes_and_the_former_one_still_resolves():
    memory = Memory()
    await memory.say(linked("Hund", "hat_haustier", "Benno"), "mag", "Käse", typ="tier")
    dog = linked("Hund", "hat_haustier")
    await memory.say(dog, "heisst", "Balu", typ="tier", beleg="Mein Hund heißt jetzt Balu")

    assert memory.found("Benno") == memory.found(dog) == ["Balu"]


async def test_a_wrong_name_no_longer_resolves():
    memory = Memory()
    await memory.say(sister("Mira"), "wohnt_in", "Ulm")
    await memory.say(sister(), "heisst", "Mara", modus="korrektur", statt="Mira")

    assert memory.found("Mira") == []
    assert "Mara wohnt_in Ulm" in memory.facts(day(4))


async def test_a_separation_ends_a_girlfriend_who_was_filed_as_a_friend_and_no_other():
    memory = Memory()
    for name in ("Eva", "Ute"):
        await memory.say(ICH, "hat_freund", linked("Freundin", "hat_freund", name))

    await memory.say("Eva", "hat_partner", ICH, modus="ende")
    await memory.say(ICH, "hat_partner", modus="ende")

    assert memory.facts() == {"Nutzer hat_freund Ute"}
