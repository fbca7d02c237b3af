"""Birthdays, ages and deaths, as they come up in talk. Conversations start on 24 March 2027."""

from datetime import datetime

from tests.support.mesh import MARCH


def on(day, month, year=2027, hour=12):
    return datetime(year, month, day, hour, tzinfo=MARCH.tzinfo)


def birthdays(report):
    return sorted((e.start[5:], *e.personen) for e in report.timeline if e.typ == "geburtstag")


def deaths(report):
    return [(f.subjekt, f.objekt) for f in report.facts if f.beziehung == "gestorben"]


async def test_a_birthday_told_in_passing_is_entered_and_she_says_so(nova):
    report = await nova.conversation().say(
        "war heut mit meiner schwester merle im baumarkt farbe holen die hat ja am 14. mai "
        "geburtstag und will vorher noch die küche streichen"
    )

    assert birthdays(report) == [("05-14", "Merle")]
    assert "Merle hat am 14. Mai Geburtstag" in report.reply
    assert report.frage is None


async def test_several_birthdays_in_one_message_are_listed_when_they_come(nova):
    talk = nova.conversation()
    report = await talk.say(
        "Mein Bruder Ole hat am 2. April Geburtstag. Meine Nichte Pia wird am 9. Juni sieben. "
        "Ich habe am 30. Oktober Geburtstag."
    )
    assert birthdays(report) == [("04-02", "Ole"), ("06-09", "Pia"), ("10-30",)]

    soon = (await talk.say("Wer hat bald Geburtstag?")).reply
    assert soon.startswith(
        "Ole hat am 2. April Geburtstag. Pia hat am 9. Juni Geburtstag und wird 7"
    )
    june = (await talk.say("Wer hat im Juni Geburtstag?")).reply
    assert "Pia" in june
    assert "Ole" not in june
    assert "niemand" in (await talk.say("Wer hat im August Geburtstag?")).reply


async def test_one_person_has_one_entry_under_all_their_names(nova):
    talk = nova.conversation()
    await talk.say("Mein Vater heißt Werner.")
    await talk.say("Papa hat am 3. Mai Geburtstag.")

    again = await talk.say("Werner hat am 3. Mai Geburtstag.")
    assert "schon eingetragen" in again.reply
    ordered = await talk.say("Trag Vatis Geburtstag am 3. Mai ein.")
    assert birthdays(ordered) == [("05-03", "Werner")]

    corrected = await talk.say("Mein Vater ist am 4. Mai 1958 geboren.")
    assert birthdays(corrected) == [("05-04", "Werner")]
    assert "korrigiert" in corrected.reply
    for name in ("Papa", "Werner", "mein Vater"):
        assert "4. Mai" in (await talk.say(f"Wann hat {name} Geburtstag?")).reply


async def test_an_ordered_birthday_is_not_entered_again_when_it_is_told(nova):
    talk = nova.conversation()
    await talk.say("Meine Mutter heißt Karin.")
    await talk.say("Trag Mamas Geburtstag am 8. Juli ein.")

    assert birthdays(await talk.say("Karin wird am 8. Juli 70.")) == [("07-08", "Karin")]
    assert "69 Jahre" in (await talk.say("Wie alt ist meine Mutter?")).reply


async def test_namesakes_keep_their_own_birthdays_until_they_are_merged(nova):
    talk = nova.conversation()
    await talk.say("Meine Freundin Ida ist am 3. Juli 1990 geboren.")
    assert len(birthdays(await talk.say("Meine Kollegin Ida hat am 3. Juli Geburtstag."))) == 2

    await talk.say("Wo wohnt Ida?", at=on(15, 4))
    await talk.say("Das ist dieselbe Ida.")

    assert birthdays(await talk.say("Ja.")) == [("07-03", "Ida")]
    assert "36 Jahre" in (await talk.say("Wie alt ist Ida?")).reply


async def test_a_birthday_of_nobody_in_particular_is_not_entered(nova):
    talk = nova.conversation()
    await talk.say("Meine Schwester Merle wohnt in Kiel.")

    report = await talk.say("Die Kassiererin war heute so nett, die hat am 5. Mai Geburtstag.")

    assert birthdays(report) == []


async def test_an_age_is_worked_out_from_the_date_of_birth(nova):
    talk = nova.conversation()
    await talk.say("Meine Tochter Thea ist am 11. April 2019 geboren.")

    assert "7 Jahre alt" in (await talk.say("Wie alt ist Thea?", at=on(10, 4))).reply
    assert "8 Jahre alt" in (await talk.say("Wie alt ist meine Tochter?", at=on(11, 4))).reply
    assert "9 Jahre alt" in (await talk.say("Wie alt wird Thea?", at=on(1, 6))).reply


async def test_an_age_that_was_told_grows_with_the_time_since(nova):
    talk = nova.conversation()
    await talk.say("Mein Neffe Joris ist 9 und spielt neuerdings Schlagzeug.")

    assert "10 oder 11 Jahre" in (await talk.say("Wie alt ist Joris?", at=on(1, 9, 2028))).reply
    await talk.say("Joris hat am 1. Mai Geburtstag.")
    assert "ist 11 Jahre" in (await talk.say("Wie alt ist Joris?")).reply


async def test_the_dead_do_not_age_and_have_no_coming_birthday(nova):
    talk = nova.conversation()
    await talk.say("Mein Opa Erich wohnt in Gera.")
    await talk.say("Opa Erich ist am 4. Juli 1938 geboren.")
    told = await talk.say("Opa ist gestern gestorben.", at=on(3, 5))
    assert deaths(told) == [("Erich", "am 2. Mai 2027")]

    assert "Erich" not in (await talk.say("Wer hat bald Geburtstag?", at=on(1, 7))).reply
    greeted = await talk.say("Hallo", at=on(4, 7))
    assert "Geburtstag" not in greeted.reply
    assert greeted.reminders == ()
    assert "wurde 88 Jahre alt" in (await talk.say("Wie alt ist Opa?", at=on(1, 8, 2029))).reply
    assert "hat in Gera gewohnt" in (await talk.say("Wo wohnt Erich?")).reply
    assert deaths(await talk.say("Seit Opa tot ist, fahre ich nicht mehr hin.")) == deaths(told)


async def test_a_pet_is_spoken_of_in_the_past_until_its_death_is_taken_back(nova):
    talk = nova.conversation()
    await talk.say("Mein Kater heißt Minz.")
    await talk.say("Wir mussten Minz heute einschläfern lassen.")
    assert "hieß Minz" in (await talk.say("Wie heißt mein Kater?")).reply

    assert deaths(await talk.say("Minz ist gar nicht tot.")) == []
    assert "heißt Minz" in (await talk.say("Wie heißt mein Kater?")).reply


async def test_she_congratulates_once_in_her_first_reply_on_the_users_birthday(nova):
    talk = nova.conversation()
    await talk.say("Ich habe am 2. April Geburtstag.")

    times = (on(1, 4), on(2, 4, hour=9), on(2, 4, hour=18), on(3, 4), on(2, 4, 2028))
    reports = [await talk.say("Hallo", at=at) for at in times]

    assert ["Glückwunsch" in r.reply for r in reports] == [False, True, False, False, True]
    assert [r.reminders for r in reports] == [()] * 5


async def test_after_a_pause_she_asks_after_a_worry_but_not_after_an_errand(nova):
    talk = nova.conversation()
    felt = {"emotion": "stress", "arousal": 0.8, "salienz": 0.9}
    await talk.say("Ich habe solche Angst um meinen Job, ich schlafe kaum noch.", perception=felt)
    await talk.say("Mist, ich muss unbedingt noch Windeln kaufen!!", perception=felt)
    await talk.say("Schreib sofort Milch und Butter auf die Einkaufsliste!!", perception=felt)

    reply = (await talk.say("Hallo", at=on(25, 3, hour=18))).reply

    assert "Job" in reply
    assert "Windeln" not in reply
    assert "Milch" not in reply
