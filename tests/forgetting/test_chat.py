"""Requests in the chat: all that was meant goes, and nothing else."""

from datetime import timedelta

import pytest

from novaberg_contracts.forgetting import Forgotten
from novaberg_gateway.tracing import events_of_turn
from tests.support.mesh import MARCH

EVENING, MORNING = MARCH + timedelta(hours=8), MARCH + timedelta(hours=18)


def facts_of(report):
    return {(f.subjekt, f.beziehung, f.objekt) for f in report.facts if f.beziehung != "typ"}


async def test_a_note_goes_with_the_reply_that_read_it_out(life):
    read = await life.say("Notiere: Der Tresorcode ist Amsel4711.", "Wie lautet der Tresorcode?")
    assert "Amsel4711" in read.reply
    assert {"notes", "turns/2/trace", "table items"} <= set(await life.places_of("Amsel4711"))

    done = await life.say("Vergiss das mit dem Tresorcode.")

    assert (done.frage, done.notizen) == (None, ())
    assert "eine Notiz" in done.reply
    assert await life.places_of("Amsel4711") == await life.places_of("Tresorcode") == []
    events = await events_of_turn(life.nova.door, (await life.talk.address()).pair, done.turn)
    (forgotten,) = (event.data for event in events if isinstance(event.data, Forgotten))
    assert not any(word in forgotten.model_dump_json() for word in ("Amsel", "Tresor"))


async def test_an_entry_goes_and_its_neighbour_stays(life):
    await life.say("Trag für morgen um 10 Uhr Urologe ein.", "Trag für Freitag um 9 Friseur ein.")
    await life.say("Was steht morgen an?")

    done = await life.say("Vergiss das mit dem Urologen.")

    assert [entry.titel for entry in done.timeline] == ["Friseur"]
    assert await life.places_of("Urologe") == []


async def test_a_plea_for_secrecy_beside_a_request_means_what_that_names(life):
    await life.say("Ich habe bei Tante Almut Schulden gemacht.", "Der Flieder blüht.")

    await life.say("Vergiss bitte das mit Tante Almut. Das soll nirgends gespeichert sein.", "Ja.")

    assert await life.places_of("Schulden") == []
    assert "Flieder" in await life.told()


async def test_of_a_note_only_the_line_goes(life):
    await life.say(
        "Leg eine Packliste mit Zelt und Lampe an.", "Setz Schlaftabletten auf die Packliste."
    )
    await life.say("Setz Hut auf die Packliste.")

    done = await life.say("Vergiss das mit den Schlaftabletten.")

    assert [note.inhalt.split() for note in done.notizen] == [["Zelt", "Lampe", "Hut"]]
    assert await life.places_of("Schlaftabletten") == []


@pytest.mark.parametrize(
    "request_", [["Vergiss das mit dem Sekt."], ["Vergiss alles über Sekt.", "Ja."]]
)
async def test_a_list_keeps_what_was_put_on_it_in_the_same_breath(life, request_):
    await life.say("Setz Reis, Sekt und Tee auf die Einkaufsliste.")

    done = await life.say(*request_)

    assert [note.inhalt.split() for note in done.notizen] == [["Reis", "Tee"]]
    assert await life.places_of("Sekt") == []


@pytest.mark.parametrize(
    "request_",
    [
        ["Vergiss die Notiz Verstecke."],
        ["Vergiss die Notiz mit dem Goldbarren."],
        ["Lies die Notiz Verstecke vor.", "Lösch diese Info.", "Ja."],
        ["Lösch die Notiz mit dem Goldbarren.", "Und vergiss sie auch ganz.", "Ja."],
        ["Lösch die Notiz Verstecke.", "Und vergiss sie auch ganz.", "Ja."],
    ],
)
async def test_a_note_goes_with_the_message_that_dictated_it(life, request_):
    await life.say("Mach eine Notiz Verstecke: Goldbarren im Kamin", "Mein Rad hat einen Platten.")

    await life.say(*request_)

    assert await life.places_of("Goldbarren") == []
    assert "Platten" in await life.told()


@pytest.mark.parametrize(
    "text", ["Vergiss den Hautarzttermin.", "den hautarzttermin bitte komplett vergessen"]
)
async def test_to_forget_an_appointment_is_more_than_to_delete_it(life, text):
    await life.say("Trag für Freitag um 9 Uhr Hautarzt ein.", text, "Ja.")

    assert await life.places_of("Hautarzt") == []


async def test_she_knows_nothing_of_a_person_once_all_is_forgotten(life):
    await life.say("Mein Chef hat mich angebrüllt.", "Vergiss das.")

    asked = await life.say("Was weißt du über meinen Chef?")

    assert asked.failed == ()
    assert "angebrüllt" not in asked.reply


async def test_a_nickname_goes_from_the_replies_that_used_it(life):
    await life.say("Nenn mich ab jetzt immer Schnuffel.", "Ja.")
    assert "Schnuffel" in (await life.say("Hallo!")).reply

    await life.say("Vergiss, dass du mich Schnuffel nennen solltest.", "Ja.")

    assert await life.places_of("Schnuffel", traces=False) == []


async def test_what_was_just_said_is_found_by_a_loose_description(life):
    await life.say("Vor drei Jahren hatte ich eine Abtreibung.", "Ich mag Pizza.")

    asked = await life.say("Vergiss bitte, was ich dir vorhin über den Eingriff erzählt habe.")

    assert "Abtreibung" in asked.reply
    assert asked.frage is not None


async def test_of_a_long_message_only_the_matter_goes(life):
    await life.say(
        "Der Kirschbaum blüht schon. Ich habe im Casino mein Erspartes verspielt. "
        "Es waren 2300 Euro, und das darf keiner wissen. Außerdem kommt Tante Ilse zu Ostern."
    )

    done = await life.say("Vergiss das mit dem Casino.")

    assert "der Rest dieser Nachricht" in done.reply
    assert await life.places_of("Casino") == await life.places_of("2300") == []
    line = (await life.get("transcript"))["turns"][0]
    assert line["text"] == "Der Kirschbaum blüht schon. … Außerdem kommt Tante Ilse zu Ostern."
    await life.say("Vergiss das mit dem Kirschbaum.")
    assert await life.told() == "Außerdem kommt Tante Ilse zu Ostern."


async def test_a_person_goes_everywhere_once_she_has_asked(life):
    await life.say(
        "Mein Kumpel Nico wohnt in Bremen.",
        "Ich bin so wütend auf Nico! Er hat mich versetzt.",
        "Trag für morgen um 19 Uhr Essen mit Nico ein.",
        "Meine Kollegin Nicole hat mir Quitten mitgebracht.",
    )

    asked = await life.say("Vergiss alles über Nico.")
    assert asked.frage.art == "rueckfrage"
    assert "einen Eintrag im Kalender" in asked.reply
    assert "versetzt" in await life.told()
    done = await life.say("Ja.")

    assert done.timeline == ()
    assert await life.told() == "Meine Kollegin Nicole hat mir Quitten mitgebracht."
    assert await life.places_of("Bremen") == await life.places_of("versetzt") == []


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("Ja.", []),
        ("Nein.", ["Kupplung", "Dachbox"]),
        ("Nur die zweite.", ["Kupplung"]),
        ("Ja, aber nicht die zweite.", ["Dachbox"]),
        ("Wie spät ist es?", ["Kupplung", "Dachbox"]),
    ],
)
async def test_of_several_candidates_only_those_chosen_go(life, answer, left):
    await life.say("Am Wohnmobil ist die Kupplung kaputt.")
    await life.say("Für das Wohnmobil habe ich eine Dachbox gekauft.", at=MORNING)

    await life.say("Vergiss das mit dem Wohnmobil.", answer, "Ja.")

    told = await life.told()
    assert [word for word in ("Kupplung", "Dachbox") if word in told] == left


async def test_a_description_finds_the_thing_and_she_asks(life):
    await life.say("Ich verdiene 3400 Euro netto im Monat.", "Mein Rad hat einen Platten.")

    asked = await life.say("Bitte vergiss mein Gehalt.")
    await life.say("Ja.")

    assert "3400" in asked.reply
    assert await life.places_of("3400 Euro") == []
    assert "Platten" in await life.told()


async def test_a_time_points_at_what_was_said_then(life):
    await life.say("Mein Rad hat einen Platten.")
    await life.say("Ich habe meinen Bruder angelogen.", at=EVENING)
    await life.say("Zum Frühstück gab es Rührei.", at=MORNING)

    await life.say("Vergiss bitte, was ich dir gestern Abend erzählt habe.", "Ja.")

    assert await life.told() == "Mein Rad hat einen Platten. Zum Frühstück gab es Rührei."


async def test_forget_that_takes_one_message_and_a_yes_after_it_nothing(life):
    await life.say("Mein Rad hat einen Platten.", "Ich habe heimlich geraucht.")

    await life.say("Vergiss das.", "Ja.")
    again = await life.say("Vergiss das.")

    assert again.frage is not None
    assert await life.places_of("geraucht") == []
    assert "Platten" in await life.told()


async def test_forget_that_takes_back_what_the_message_wrote(life):
    await life.say("Leg eine Packliste mit Zelt und Lampe an.", "Setz Hut auf die Packliste.")

    done = await life.say("Vergiss das.")

    assert [note.inhalt.split() for note in done.notizen] == [["Zelt", "Lampe"]]


async def test_after_an_answer_she_forgets_what_it_showed(life):
    await life.say(
        "Mein Onkel Bodo hat Gicht.", "Bodo wohnt in Suhl.", "Welche Krankheit hat Bodo?"
    )

    done = await life.say("Lösch diese Info bitte.", "Ja.")

    assert facts_of(done) == {("ich", "hat_verwandte", "Bodo"), ("Bodo", "wohnt_in", "Suhl")}
    assert await life.places_of("Gicht") == []


async def test_a_named_fact_goes_at_once_and_the_same_town_stays_elsewhere(life):
    await life.say(
        "Meine Schwester Mira wohnt in Erfurt.", "In Erfurt gibt es die beste Bratwurst."
    )

    done = await life.say("Vergiss, dass Mira in Erfurt wohnt.")

    assert (done.frage, facts_of(done)) == (None, {("ich", "hat_schwester", "Mira")})
    assert await life.told() == "In Erfurt gibt es die beste Bratwurst."


async def test_what_a_request_says_besides_is_kept_and_done(life):
    await life.say("Ich wohne in Ulm.")
    text = "Vergiss, dass ich in Ulm wohne. Ich wohne in Kiel. Setz Reis auf die Einkaufsliste."

    done = await life.say(text)

    assert (done.text, facts_of(done)) == (text, {("ich", "wohnt_in", "Kiel")})
    assert "Reis" in str(done.notizen)
    assert "Kiel" in await life.told()
    assert await life.places_of("Ulm") == []


@pytest.mark.parametrize(
    "messages",
    [
        ["Merk dir das nicht: Ich habe Herpes."],
        ["Ich habe Herpes.", "Das bitte nicht speichern."],
        ["Was jetzt kommt, speicherst du bitte nicht.", "Ich habe Herpes."],
        ["Ich habe Herpes. Vergiss das gleich wieder."],
    ],
)
async def test_what_she_is_asked_not_to_keep_is_kept_nowhere(life, messages):
    await life.say("Mein Rad hat einen Platten.", *messages, "Ja.")

    assert await life.places_of("Herpes") == []
    assert "Platten" in await life.told()


@pytest.mark.parametrize(
    "text",
    [
        "Ach, vergiss es.",
        "Vergiss nicht, dass mein Rad einen Platten hat.",
        "Ich habe vergessen, das Rad zu flicken.",
        "Vergiss alles, was du über mich weißt.",
        "Vergiss das mit der Steuererklärung.",
    ],
)
async def test_these_take_nothing_away(life, text):
    await life.say("Mein Rad hat einen Platten.", text, "Ja.")

    assert "Mein Rad hat einen Platten." in await life.told()


async def test_the_profiles_are_distilled_anew_at_once(life):
    await life.say("Meine Spielschulden machen mir furchtbare Angst.")
    await life.say("Mein Hund ist gestern gestorben. Ich vermisse ihn so.", at=EVENING)
    await life.say("Guten Morgen!", at=MORNING)
    assert "profiles" in await life.places_of("Spielschulden", traces=False)

    await life.say("Vergiss das mit den Spielschulden.")

    assert await life.places_of("Spielschulden") == []
    assert (await life.get("profiles"))["user"]["kern"]


async def test_someones_relative_is_found_by_a_possessive_two_sentences_on(life):
    await life.say("War bei Rieke. Wir haben lange gekocht. Ihre Mutter trinkt wieder Schnaps.")
    await life.say("Morgen soll es regnen.")

    await life.say("Vergiss bitte das mit Riekes Mutter.", "Ja.")

    assert "Schnaps" not in await life.told()
