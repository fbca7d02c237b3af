"""The routes of the page take the same path as the chat."""

from uuid import uuid4


async def id_of(life, name):
    return (await life.get("entities", suche=name))["entities"][0]["id"]


async def test_a_person_goes_from_messages_notes_and_the_calendar(life):
    await life.say(
        "Mein Bruder Hannes wohnt in Bremen.",
        "Ich bin so wütend auf Hannes!",
        "Mein Bruder hat mich schon wieder versetzt.",
        "Ollis Bruder ist Imker.",
        "Trag für morgen um 19 Uhr Essen mit Hannes ein.",
        "Leg eine Gästeliste mit Hannes und Thea an.",
    )

    outcome = await life.delete(f"entities/{await id_of(life, 'Hannes')}")

    assert outcome["ausgang"] == "geaendert"
    assert await life.places_of("Hannes") == await life.places_of("versetzt") == []
    assert "Imker" in await life.told()
    assert "Thea" in str((await life.holdings()).notizen)


async def test_a_namesake_stays(life):
    await life.say("Meine Schwester Lisa wohnt in Kiel.", "Meine Kollegin Lisa wohnt in Hof.")

    await life.delete(f"entities/{await id_of(life, 'Schwester')}")

    assert await life.told() == "Meine Kollegin Lisa wohnt in Hof."
    assert await life.places_of("Kiel") == []


async def test_a_memory_goes_without_the_appointment_of_its_message(life):
    await life.say("Ich habe furchtbare Zahnschmerzen. Trag für morgen um 10 Uhr Zahnarzt ein.")

    for memory in (await life.get("memories"))["memories"]:
        outcome = await life.delete(f"memories/{memory['id']}")

    assert "Es bleibt: " in outcome["text"]
    assert [entry.titel for entry in (await life.holdings()).timeline] == ["Zahnarzt"]
    assert await life.places_of("Zahnschmerzen") == []
    assert (await life.http.delete(f"/api/memories/{uuid4()}")).status_code == 404


async def test_a_sister_keeps_the_name_that_later_messages_give(life):
    await life.say("Meine Schwester Mira hat Schulden.", "Meine Schwester Mira wohnt in Hof.")

    await life.delete("turns/1")

    facts = {(f.subjekt, f.beziehung, f.objekt) for f in (await life.holdings()).facts}
    assert {("ich", "hat_schwester", "Mira"), ("Mira", "wohnt_in", "Hof")} <= facts
    assert await life.places_of("Schulden") == []


async def test_a_name_goes_with_the_only_message_that_gave_it(life):
    await life.say("Meine Schwester heißt Mira.", "Meine Schwester wohnt in Hof.")
    await life.say("Wo wohnt meine Schwester?")

    await life.delete("turns/1")

    assert await life.places_of("Mira") == []
    assert "Hof" in (await life.say("Wo wohnt meine Schwester?")).reply
