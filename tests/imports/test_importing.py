from unittest import mock

from novaberg.session import load_services
from novaberg_gateway.imports import importing
from novaberg_mesh.history.rebuild import rebuild
from tests.support.imports import APPLE, chatgpt, export, vcard

OTHERS = (
    vcard("Mira Hoffmann", "TEL:0170 5554443", "BDAY:1990-07-09")
    + vcard("Ida Meier", "EMAIL:ida@example.org")
    + vcard("Pizza Service", "TEL:0431 777666")
)
CHATS = export(
    chatgpt(
        "Mein Fahrradschloss hat die Kombination 4711.",
        "Erinnere mich am 25. März 2027 um 9 an den Sperrmüll.",
        "Ich war im Mai in Lissabon und habe im Hotel Aurora gewohnt.",
    )
)
UNTIL_ERASED = ["turns"]
"""The edit that brought a contact has its name until the next compaction. No route shows it."""


async def titles(life):
    return {entry.titel for entry in (await life.holdings()).timeline}


async def test_she_answers_from_contacts_and_never_with_another_persons_line(life):
    await life.upload("contacts", APPLE + OTHERS)

    reply = await life.ask("Wie ist die Nummer von Ida Brändle?")
    line = "Telefonnummer von Ida Brändle: +49 171 2345678 (Handy)"
    assert reply == f"In deinen Kontakten steht: „{line}“."
    assert "Am Deich 3" in await life.ask("wo wohnt jan")
    assert "68" in await life.ask("Wie alt ist Idchen?")
    assert "Ida Brändle" in await life.ask("Mit wem ist Jan Brändle verheiratet?")
    assert "im Flur" in await life.ask("Wo liegt der Ersatzschlüssel?")
    assert "123456" in await life.ask("Wie ist die Nummer der Praxis Sommer?")
    assert "ida@example.org" in await life.ask("Was weißt du über Ida Meier?")
    assert "Telefonnummer von" not in await life.ask("Wie ist die Handynummer von Ida Meier?")
    assert "Telefonnummer von" not in await life.ask("Wie ist meine Handynummer?")


async def test_a_contact_is_someone_she_knows_only_once_they_are_merged(life):
    await life.say("Meine Schwester Mira wohnt in Erfurt.")
    await life.upload("contacts", OTHERS)
    await life.say("Mein Kollege Ida mag Pizza.")

    assert "Erfurt" in await life.ask("Wo wohnt Mira?")
    assert "5554443" not in await life.ask("Wie ist die Nummer von meiner Schwester?")
    assert not [f for f in await life.facts() if "Pizza Service" in f and f[1] != "heisst"]
    offers = (await life.get("contacts/lookalikes"))["pairs"]
    names = [(offer["contact"]["name"], offer["known"]["name"]) for offer in offers]
    assert names == [("Mira Hoffmann", "Mira"), ("Ida Meier", "Ida")]

    merge = f"/api/entities/{offers[0]['contact']['id']}/merge"
    await life.http.post(merge, json={"other": offers[0]["known"]["id"]})

    assert "5554443" in await life.ask("Wie ist die Nummer von meiner Schwester?")
    assert "9. Juli" in await life.ask("Wann hat meine Schwester Geburtstag?")


async def test_a_preview_writes_nothing_and_a_second_run_only_what_changed(life):
    moved = APPLE.replace(b"0431 998877", b"0431 112233").replace(b"1604-02-29", b"1604-03-01")

    preview = await life.upload("contacts", APPLE, preview=True)
    assert (preview["id"], preview["new"], preview["birthdays"]) == (None, 3, 2)
    assert await life.told() == ""
    await life.upload("contacts", APPLE)
    before = await life.told(), await life.holdings()
    assert (await life.upload("contacts", APPLE))["unchanged"] == 3
    update = await life.upload("contacts", moved)

    assert (update["new"], update["changed"]) == (0, 1)
    assert "1. März" in await life.ask("Wann hat Jan Brändle Geburtstag?")
    reply = await life.ask("Wie ist die Nummer von Jan Brändle?")
    assert "112233" in reply.partition("998877")[0]
    await life.delete(f"imports/{update['id']}")
    after = await life.holdings()
    assert (await life.told(), after.facts) == (before[0], before[1].facts)
    assert "29. Februar" in await life.ask("Wann hat Jan Brändle Geburtstag?")


async def test_undoing_takes_all_that_was_imported_and_nothing_that_was_told(life, monkeypatch):
    monkeypatch.setattr(importing, "_CARDS_A_PART", (2, 10_000))
    monkeypatch.setattr(importing, "_WITHDRAWN_A_PART", (1, 10_000))
    await life.say("Hallo!")
    report = await life.upload("contacts", APPLE + OTHERS)
    await life.say("Mira Hoffmann wohnt in Ulm.")

    assert await life.delete(f"imports/{report['id']}") == {"removed": 6}

    assert await life.places_of("Brändle") == UNTIL_ERASED
    assert await life.told() == "Mira Hoffmann wohnt in Ulm."
    assert ("Mira Hoffmann", "wohnt_in", "Ulm") in await life.facts()
    assert (await titles(life), await life.get("imports")) == (set(), {"imports": []})
    assert (await life.upload("contacts", APPLE))["new"] == 3


async def test_a_line_or_a_contact_is_forgotten_and_does_not_come_back(life):
    await life.upload("contacts", APPLE + OTHERS)
    await life.ask("Wie ist die Nummer von Mira Hoffmann?")
    memories = (await life.get("memories"))["memories"]
    address = next(m for m in memories if m["inhalt"].startswith("Adresse von Ida"))

    await life.delete(f"memories/{address['id']}")
    await life.say("Vergiss alles über Mira Hoffmann.", "Ja")
    again = await life.upload("contacts", APPLE + OTHERS)

    told = await life.told()
    assert "Adresse von Ida Brändle" not in told
    assert all(line in told for line in ("Adresse von Jan", "Telefonnummer von Ida"))
    assert "Geburtstag von Ida Brändle" in await titles(life)
    assert await life.places_of("Hoffmann") == UNTIL_ERASED
    assert await life.places_of("5554443") == []
    assert again["skipped"][0]["names"] == ["Ida Brändle", "Mira Hoffmann"]


async def test_earlier_chats_are_quoted_with_date_and_source_and_run_no_order(life):
    report = await life.upload("history", CHATS)

    reply = await life.ask("In welchem Hotel war ich in Lissabon?")
    assert all(part in reply for part in ("3. Juni 2025", "ChatGPT", "Aurora"))
    (source,) = (await life.get("transcript"))["turns"][-1]["quellen"]
    assert source["at"].startswith("2025-06-03")
    assert "Sperrmüll" not in await life.ask("Was steht morgen an?")
    assert not await titles(life)
    assert await life.places_of("Zimtschnecken") == []

    await life.say("Vergiss das mit dem Fahrradschloss.")
    assert await life.places_of("4711") == []
    again = await life.upload("history", CHATS)
    assert (again["new"], again["unchanged"], again["skipped"][0]["code"]) == (0, 2, "forgotten")
    await life.delete(f"imports/{report['id']}")
    assert await life.told() == ""


async def test_a_part_that_a_service_missed_is_made_up_for_by_reading_the_file_again(life, nova):
    with mock.patch("novaberg_fakten.store.reads.is_stored", return_value=False):
        failed = await life.http.post("/api/contacts/import", content=APPLE)

    assert failed.status_code == 503
    assert (await life.upload("contacts", APPLE))["new"] == 3
    assert (await life.told()).count("Telefonnummer von Jan") == 1
    assert [each["done"] for each in (await life.get("imports"))["imports"]] == [3]
    pair = (await life.talk.address()).pair
    for service in load_services(["gateway", "gedaechtnis", "fakten", "timeline"]):
        rebuilt = await rebuild(nova.mesh.processor(service), check=True, pairs=[pair])
        assert rebuilt.differences == {}


async def test_a_contact_with_the_users_own_first_name_is_still_found(life):
    await life.say("Ich heiße Mira.")
    await life.upload("contacts", OTHERS)

    assert "9. Juli" in await life.ask("Wann hat Mira Geburtstag?")


async def test_she_forgets_one_detail_of_a_contact_when_asked(life):
    await life.upload("contacts", APPLE)

    assert "Telefonnummer von Ida" in await life.ask("Vergiss die Nummer von Ida Brändle.")
    await life.say("Ja.")

    told = await life.told()
    assert "2345678" not in told
    assert all(line in told for line in ("Adresse von Ida", "Telefonnummer von Jan"))


async def test_a_question_about_one_yearly_day_names_no_other(life):
    await life.upload("contacts", APPLE)

    for question in ("Wann hat Ida Brändle Hochzeitstag?", "Wann ist der Hochzeitstag von Ida?"):
        reply = await life.ask(question)
        assert "12. September" in reply
        assert "Mai" not in reply
    assert "September" not in await life.ask("Wann hat Ida Brändle Namenstag?")
    assert "Februar" not in await life.ask("Wann hat Jan Brändle Hochzeitstag?")


async def test_a_renamed_contact_stays_one_person_and_undoing_gives_the_old_name_back(life):
    await life.upload("contacts", OTHERS)
    before = await life.facts()

    renamed = OTHERS.replace(b"Hoffmann", b"Lindner")
    report = await life.upload("contacts", renamed)

    assert (report["new"], report["changed"]) == (0, 1)
    assert await titles(life) == {"Geburtstag von Mira Lindner"}
    for name in ("Mira", "Mira Hoffmann", "Mira Lindner"):
        assert "Mira Lindner: 0170 5554443" in await life.ask(f"Wie ist die Nummer von {name}?")
    assert (await life.upload("contacts", renamed))["unchanged"] == 3
    await life.delete(f"imports/{report['id']}")
    assert (await life.facts(), await titles(life)) == (before, {"Geburtstag von Mira Hoffmann"})


async def test_the_card_with_the_users_name_and_birthday_is_about_the_user(life):
    await life.say("Ich heiße Ida.", "Ich habe am 4. Mai Geburtstag.")

    await life.upload("contacts", APPLE)

    assert "Geburtstag von Ida Brändle" not in await titles(life)
    assert "Jan" in await life.ask("Mit wem bin ich verheiratet?")
    assert (await life.get("contacts/lookalikes"))["pairs"] == []


async def test_a_card_that_may_be_the_users_is_offered(life):
    await life.say("Ich heiße Ida.")
    report = await life.upload("contacts", APPLE)
    (offer,) = (await life.get("contacts/lookalikes"))["pairs"]

    merge = f"/api/entities/{offer['contact']['id']}/merge"
    merged = await life.http.post(merge, json={"other": offer["known"]["id"]})

    assert merged.json()["ausgang"] == "geaendert"
    assert "68" in await life.ask("Wie alt bin ich?")
    assert "Brändle" not in await life.ask("Wie heiße ich?")
    await life.delete(f"imports/{report['id']}")
    assert "Ida" in await life.ask("Wie heiße ich?")
    assert not [fact for fact in await life.facts() if "Brändle" in str(fact)]


async def test_a_forgotten_contact_goes_under_both_names_and_comes_back_under_none(life):
    def card(name):
        return vcard(name, "UID:5f0e1c52-77aa-4d0b", "TEL:0170 5554443")

    await life.upload("contacts", card("Mira Hoffmann"))
    await life.upload("contacts", card("Mira Lindner"))

    await life.say("Vergiss alles über Mira Lindner.", "Ja")

    assert await life.places_of("Hoffmann") == UNTIL_ERASED
    assert (await life.upload("contacts", card("Mirja Roth")))["skipped"][0]["code"] == "forgotten"
