"""Who is who, and who is still what to the user, as it is told over several turns."""

from datetime import timedelta

import pytest

from tests.support.mesh import MARCH


async def after(nova, *texts):
    talk = nova.conversation()
    for text in texts:
        await talk.say(text)
    return talk


async def holding(talk, beziehung, at=None):
    facts = (await talk.holdings(at)).facts
    return sorted(
        (f.subjekt, f.objekt) for f in facts if f.beziehung == beziehung and f.zustand == "gilt"
    )


async def test_nicht_vergessen_confirms_a_fact(nova):
    talk = await after(nova, "Ich wohne in Gotha.", "Ich wohne in Gotha, nicht vergessen.")

    assert await holding(talk, "wohnt_in") == [("ich", "Gotha")]


async def test_a_forwarded_ich_is_its_sender(nova):
    talk = await after(
        nova, "Ich wohne in Gotha.", "Meine Cousine Jule hat mir das geschickt: Ich wohne in Trier."
    )

    assert await holding(talk, "wohnt_in") == [("Jule", "Trier"), ("ich", "Gotha")]


async def test_another_friend_of_the_same_name_is_another_person(nova):
    talk = await after(
        nova,
        "Mein Freund Paul wohnt in Kiel.",
        "Ich habe noch einen anderen Freund, der auch Paul heißt. Er wohnt in Bremen.",
    )
    assert await holding(talk, "wohnt_in") == [("Paul", "Bremen"), ("Paul", "Kiel")]

    confirmed = await talk.say("Merk dir, dass er Dänisch spricht.")
    assert "Bremen" in confirmed.reply


async def test_a_friend_who_is_also_a_flatmate_stays_one_person(nova):
    talk = await after(nova, "jonte ist mein bester freund", "jonte und mia sind meine mitbewohner")
    await talk.say("jonte ist vegetarier", at=MARCH + timedelta(days=1))

    assert await holding(talk, "kennt") == [("ich", "Jonte"), ("ich", "Mia")]
    assert await holding(talk, "ernaehrt_sich") == [("Jonte", "vegetarisch")]


async def test_there_is_only_one_merges_two_namesakes(nova):
    talk = await after(nova, "Mein Bruder Ole wohnt in Gera.", "Mein Cousin Ole spricht Dänisch.")

    merged = await talk.say("es gibt nur einen ole")
    known = await talk.say("Was weißt du über Ole?", at=MARCH + timedelta(days=1))

    assert "zusammengeführt" in merged.reply
    assert known.frage is None
    assert "Gera" in known.reply
    assert "Dänisch" in known.reply


async def test_a_corrected_birthplace_leaves_the_home_alone(nova):
    talk = await after(
        nova,
        "Meine Tante Ida ist in Gera geboren und wohnt in Jena.",
        "Ida ist nicht in Gera geboren, sondern in Zeitz.",
    )

    assert await holding(talk, "geboren_in") == [("Ida", "Zeitz")]
    assert await holding(talk, "wohnt_in") == [("Ida", "Jena")]


@pytest.mark.parametrize("name", ["अनुष्का", "ศิริพร", "محمّد", "美玲"])
async def test_a_name_in_any_script_stays_whole(nova, name):
    talk = await after(nova, f"Meine Kollegin heißt {name}.", f"{name} wohnt in Ulm.")

    assert await holding(talk, "wohnt_in") == [(name, "Ulm")]


@pytest.mark.parametrize("leaving", ["Ich habe gekündigt.", "Ich arbeite jetzt bei Miele."])
async def test_the_boss_goes_with_the_job(nova, leaving):
    talk = await after(
        nova,
        "Ich arbeite bei Festo.",
        "Meine Chefin heißt Gudrun.",
        "Mein Nachbar heißt Uwe.",
        "Mein neuer Chef heißt Kurt.",
        leaving,
    )

    assert await holding(talk, "kennt") == [("ich", "Kurt"), ("ich", "Uwe")]


async def test_a_flatmate_is_one_until_moving_out(nova):
    talk = await after(nova, "Mein Mitbewohner heißt Jan.", "Jan zieht am 1. Mai aus.")

    assert await holding(talk, "kennt") == [("ich", "Jan")]
    assert await holding(talk, "kennt", MARCH + timedelta(days=90)) == []


@pytest.mark.parametrize(
    ("told", "asked", "answer"),
    [
        ("Mein Sohn studiert Chemie in Jena.", "Was studiert mein Sohn?", "studiert Chemie"),
        ("Mein Sohn studiert Chemie in Jena.", "Wo studiert mein Sohn?", "studiert in Jena"),
        ("Mein Mann kommt aus der Schweiz.", "Woher kommt mein Mann?", "kommt aus der Schweiz"),
        ("Meine Tante hat drei Kinder.", "Wie viele Kinder hat meine Tante?", "hat drei Kinder"),
    ],
)
async def test_an_everyday_fact_answers_its_question(nova, told, asked, answer):
    reply = (await (await after(nova, told)).say(asked)).reply

    assert answer in reply
    assert "„" not in reply


async def test_the_nameless_mother_is_the_one_of_the_parents_who_has_her_name(nova):
    talk = nova.conversation()
    await talk.say("Meine Mutter wohnt in Jena.")
    await talk.say("Mein Vater wohnt in Gera.")
    await talk.say("Meine Eltern heißen Gerda und Rolf.")

    await talk.say("Meine Mutter heißt Gerda.")
    await talk.say("Rolf ist mein Vater.")

    assert "Jena" in (await talk.say("Wo wohnt Gerda?")).reply
    assert "Gera" in (await talk.say("Wo wohnt Rolf?")).reply
    assert "hat_verwandte" not in {fact.beziehung for fact in (await talk.holdings()).facts}
