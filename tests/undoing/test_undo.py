"""A turn's report lists what it wrote, and both the chat and the API take that back."""

import pytest

UNDO = "Mach das rückgängig."
DENTIST = "Trag für morgen um 10 Uhr Zahnarzt ein."
CHOIR = "Trag jeden Dienstag um 19 Uhr Chor ein."
MILK = "Setz Milch auf die Einkaufsliste."
MIRA = "Meine Schwester Mira wohnt in Kiel."


@pytest.mark.parametrize(
    ("given", "said", "listed"),
    [
        ([], [MIRA], ["Schwester: Mira", "Mira · Wohnort: Kiel"]),
        (["Ich wohne in Erfurt."], ["Ich wohne jetzt in Kiel."], ["Wohnort: Kiel statt Erfurt"]),
        ([MIRA], ["Mira wohnt nicht mehr in Kiel."], ["Mira · Wohnort: nicht mehr Kiel"]),
        ([], [DENTIST], ["Eingetragen: Zahnarzt, Do 25.03.2027, 10:00"]),
        (
            [DENTIST],
            ["Verschieb den Zahnarzt auf 11 Uhr."],
            ["Verschoben: Zahnarzt, von Do 25.03.2027, 10:00 auf Do 25.03.2027, 11:00"],
        ),
        ([DENTIST], ["Lösch den Zahnarzttermin."], ["Gelöscht: Zahnarzt, Do 25.03.2027, 10:00"]),
        ([], [MILK], ["Einkaufsliste angelegt: Milch"]),
        ([MILK], ["Streich Milch von der Einkaufsliste."], ["Einkaufsliste: Milch gestrichen"]),
        ([MILK], ["Lösch die Einkaufsliste."], ["Einkaufsliste gelöscht"]),
        ([], ["Nenn mich nie wieder Chef.", "Ja."], ["Neue Regel: „Nenn mich nie wieder Chef“"]),
    ],
)
async def test_what_a_turn_wrote_is_listed_and_taken_back(life, given, said, listed):
    await life.say(*given)
    before = await life.holdings()
    report = await life.say(*said)
    assert [write.text for write in report.writes] == listed

    undone = await life.say(UNDO)

    assert await life.holdings() == before
    assert "rückgängig gemacht" in undone.reply
    line = next(t for t in (await life.get("transcript"))["turns"] if t["turn"] == report.turn)
    assert [write["zustand"] for write in line["writes"]] == ["zurueckgenommen"] * len(listed)


async def test_an_undone_statement_does_not_answer_and_its_person_is_gone(life):
    await life.say("Ich wohne in Erfurt.", "Ich wohne jetzt in Kiel.", UNDO)
    reply = (await life.say("Wo wohne ich?")).reply
    assert "Erfurt" in reply
    assert "Kiel" not in reply

    await life.say(MIRA, UNDO)
    assert (await life.get("entities", suche="Mira"))["entities"] == []
    await life.say("Meine Kollegin Mira wohnt in Hof.")
    assert "Hof" in (await life.say("Wo wohnt Mira?")).reply


@pytest.mark.parametrize(
    ("said", "question", "answer"),
    [
        (DENTIST, "Wann ist der Zahnarzt?", "10"),
        ("Meine Tante Ruth heiratet am 4. September.", "Wann heiratet Ruth?", "September"),
        ("Notiere: Der Schlüssel liegt im Schuppen.", "Wo liegt der Schlüssel?", "Schuppen"),
    ],
)
async def test_the_words_that_were_taken_back_answer_no_question(life, said, question, answer):
    assert answer not in (await life.say(said, UNDO, question)).reply


async def test_a_merge_is_taken_back(life):
    await life.say("Mein Kumpel Ole wohnt in Husum.", "Mein Kollege Ole wohnt in Hof.")
    before, people = await life.holdings(), await life.get("entities", suche="Ole")
    merged = await life.say("Es gibt nur einen Ole.")
    assert [write.art for write in merged.writes] == ["zusammenlegung"]

    assert (await life.undo(merged.turn))["ausgang"] == "geaendert"

    assert await life.holdings() == before
    assert await life.get("entities", suche="Ole") == people


async def test_an_appointment_follows_its_person_out_of_a_merge(life):
    await life.say("Meine Freundin Kathi wohnt in Ulm.", "Meine Kollegin Katja wohnt in Hof.")
    await life.say("Trag Freitag um 18 Uhr Essen mit Katja ein.")
    (before,) = (await life.get("calendar"))["entries"]
    one, other = (person["id"] for person in (await life.get("entities", suche="Kat"))["entities"])
    merged = await life.http.post(f"/api/entities/{one}/merge", json={"other": other})
    assert (await life.get("calendar"))["entries"][0]["personen"][0]["entity_id"] == one

    await life.undo(merged.json()["turn"])

    assert (await life.get("calendar"))["entries"][0]["personen"] == before["personen"]


async def test_a_moved_occurrence_returns_to_its_series(life):
    await life.say(CHOIR)
    before = await life.get("calendar")
    moved = await life.say("Verschieb den Chor am nächsten Dienstag auf 20 Uhr.")
    assert len(moved.writes) == 1

    await life.undo(moved.turn)

    (series,) = (await life.get("calendar"))["entries"]
    assert {**series, "version": 1} == before["entries"][0]


async def test_what_a_later_turn_has_changed_is_left(life):
    first = await life.say(f"{DENTIST} {MILK} Ich wohne in Erfurt.")
    await life.say("Verschieb den Zahnarzt auf 11 Uhr.", "Ich wohne jetzt in Kiel.")

    outcome = await life.undo(first.turn)

    assert (outcome["ausgang"], outcome["grund"]) == ("geaendert", "ueberholt")
    assert {write["art"]: write["zustand"] for write in outcome["writes"]} == {
        "notiz": "zurueckgenommen",
        "termin": "ueberholt",
        "fakt": "ueberholt",
    }
    held = await life.holdings()
    assert (held.notizen, held.timeline[0].start) == ((), "2027-03-25T11:00")
    assert await life.facts() == {("ich", "wohnt_in", "Kiel")}
    assert (await life.undo(first.turn))["ausgang"] == "abgelehnt"
    assert (await life.http.post("/api/turns/99/undo")).status_code == 404


async def test_an_ended_fact_does_not_return_over_a_newer_one(life):
    ended = await life.say("Ich arbeite bei Zeiss.", "Ich arbeite nicht mehr bei Zeiss.")
    await life.say("Ich arbeite jetzt bei Bosch.")

    assert (await life.undo(ended.turn))["grund"] == "ueberholt"
    assert await life.facts() == {("ich", "arbeitet_bei", "Bosch")}


async def test_an_undo_can_be_undone(life):
    await life.say(f"{MIRA} {DENTIST}")
    before = await life.holdings()

    await life.undo((await life.say(UNDO)).turn)

    assert await life.holdings() == before


async def test_she_asks_before_she_goes_further_back(life):
    await life.say(MILK, DENTIST, UNDO)

    asked = await life.say(UNDO)
    assert "Milch" in asked.reply
    assert asked.frage
    assert asked.notizen

    done = await life.say("Ja.")
    assert (done.notizen, done.timeline) == ((), ())


async def test_only_the_write_that_is_named_is_undone(life):
    report = await life.say(f"{DENTIST} {MILK}", "Mach das mit dem Zahnarzt rückgängig.")

    assert report.timeline == ()
    assert [note.inhalt for note in report.notizen] == ["Milch"]


async def test_forgetting_is_final_and_takes_the_wording_along(life):
    await life.say(MILK, "Setz Zwirbelquast auf die Einkaufsliste.", UNDO)
    await life.say("Ich wohne in Zwirbelquast.", "Ich wohne jetzt in Kiel.", UNDO)
    await life.say("Trag für morgen um 10 Uhr Besichtigung Zwirbelquast ein.", UNDO)
    await life.say("Vergiss alles über Zwirbelquast.", "Ja.")

    assert "nicht zurückholen" in (await life.say(UNDO)).reply
    assert await life.places_of("Zwirbelquast") == []
    for turn in range(life.last.turn, 0, -1):
        await life.undo(turn)
    assert await life.places_of("Zwirbelquast") == []
