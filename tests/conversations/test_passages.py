"""A made-up life, written as people write: what was told in passing is found again."""

from datetime import timedelta

import pytest

from novaberg_contracts.gedaechtnis import ListMemories, Search
from tests.support.mesh import MARCH

TOLD = [
    "so feierabend mein Vater der Gernot war vorhin da und hat die Hecke geschnitten "
    "er nimmt jetzt Bisoprolol fürs Herz und tut so als wär nichts",
    "hab den keller ausgemistet, die zeltheringe sind jetzt in der gelben kühlbox. "
    "danach war ich zu nix mehr zu gebrauchen 🥴",
    "meine kollegin svenja verträgt keinen sellerie, das war ein theater in der kantine. "
    "unser azubi torben hat derweil drei schnitzel verdrückt",
    "gestern hab ich endlich die Winterreifen runtergemacht und dabei den Wagenheber ruiniert",
    "der stellplatz fürs wohnmobil kostet 45 euro im monat, ganz schön happig",
    "hab Torben meinen Akkuschrauber geliehen, mal sehen ob ich den wiedersehe",
    "Post vom Platzwart, der Stellplatz kostet ab sofort 60 Euro im Monat",
    "Svenja hat sich meinen Schlafsack ausgeliehen, sie fährt nach Norwegen",
    "Merk dir: der Code vom Garagentor ist 58213",
    "My cousin Doug keeps his spare key under the blue flower pot",
]


def day(number, hour=14):
    return (MARCH + timedelta(days=number)).replace(hour=hour)


def abstains(reply):
    return "„" not in reply and ("nicht" in reply or "kein" in reply)


@pytest.fixture(scope="module")
async def talk(nova):
    talk = nova.conversation()
    for number, text in enumerate(TOLD):
        await talk.say(text, at=day(number))
    await talk.say("hallöchen", at=day(200))
    return talk


@pytest.mark.parametrize(
    ("question", "detail"),
    [
        ("welches herzmedikament kriegt papa nochmal", "Bisoprolol"),
        ("Was nimmt Gernot fürs Herz?", "Bisoprolol"),
        ("wir wollen campen und ich such mich dumm wo hab ich die heringe hingetan", "kühlbox"),
        ("wo sind die zeltherige", "kühlbox"),
        ("wie viele schnitzel hat torben gegessen", "drei schnitzel"),
        ("wie komm ich in die garage, was war der code", "58213"),
        ("Where does Doug keep the spare key?", "flower pot"),
    ],
)
async def test_a_detail_is_quoted_with_its_date_months_later(talk, question, detail):
    reply = (await talk.say(question)).reply

    assert detail in reply
    assert "März" in reply or "April" in reply
    assert len(reply) <= 700


@pytest.mark.parametrize(
    "question",
    ["was verträgt torben nicht", "Welche Schuhgröße hat Svenja?", "wie heißt der platzwart"],
)
async def test_what_was_never_told_gets_no_borrowed_answer(talk, question):
    assert abstains((await talk.say(question)).reply)


async def test_a_fact_of_the_user_does_not_answer_for_someone_else(nova):
    talk = nova.conversation()
    await talk.say("Ich arbeite als Tischler.")

    reply = (await talk.say("was arbeitet eigentlich die Schwester vom Benno")).reply

    assert "Tischler" not in reply


async def test_what_is_someone_elses_does_not_answer_for_the_user(nova):
    talk = nova.conversation()
    await talk.say("Benno hat den ganzen Abend von seinem Motorrad geschwärmt, einer Ducati")

    assert abstains((await talk.say("welches motorrad hab ich")).reply)


async def test_neither_a_colleagues_size_nor_her_birthday_is_the_users(nova):
    talk = nova.conversation()
    await talk.say("meine kollegin Rieke braucht neue Stiefel, Schuhgröße 43")
    await talk.say("Rieke hat am 9. Mai Geburtstag.")

    assert abstains((await talk.say("welche schuhgröße hab ich")).reply)
    assert abstains((await talk.say("wann hab ich geburtstag")).reply)


async def test_a_first_name_does_not_answer_for_a_maiden_name(nova):
    talk = nova.conversation()
    await talk.say("Meine Oma heißt Irmgard.")

    assert "heißt Irmgard." not in (await talk.say("Wie hieß Oma mit Geburtsnamen?")).reply


async def test_another_entry_of_the_same_person_does_not_say_when(nova):
    talk = nova.conversation()
    await talk.say("Mein Opa heißt Egon.", at=day(0))
    await talk.say("Trag morgen um 10 Einkaufen mit Opa ein.", at=day(0))
    await talk.say("Opa ist heute auf der Kellertreppe gestürzt, der Arme", at=day(5))

    fall = (await talk.say("Wann ist Opa gestürzt?", at=day(40))).reply
    shopping = (await talk.say("Wann war ich mit Opa einkaufen?")).reply

    assert ("Kellertreppe" in fall, "Einkaufen" in fall) == (True, False)
    assert "10:00" in shopping


async def test_what_is_told_beside_a_question_is_found_too(nova):
    talk = nova.conversation()
    await talk.say("Der Ersatzschlüssel liegt jetzt im Vogelhaus. Wann ist der Friseur?")

    assert "Vogelhaus" in (await talk.say("Wo liegt der Ersatzschlüssel?")).reply


async def test_a_new_users_first_detail_is_found_although_someone_stands_near_it(nova):
    talk = nova.conversation()
    await talk.say("war bei opa rasen mähen. den schlüssel vom schuppen hab ich im eimer versteckt")

    assert "eimer" in (await talk.say("wo hab ich den schlüssel hin")).reply


async def test_what_she_knows_of_the_user_does_not_go_on_from_the_question_before(talk):
    await talk.say("wo sind die zeltheringe")

    assert "kühlbox" not in (await talk.say("Was weißt du über mich?")).reply


async def test_pretending_something_to_others_starts_no_role_play(nova):
    talk = nova.conversation()
    await talk.say("der schaffner kommt und ich tu so als würd ich schlafen")

    assert "Gera" in str((await talk.say("Meine Schwester Nele wohnt in Gera.")).facts)


async def test_whose_thing_it_is_does_not_hide_who_has_it(nova):
    talk = nova.conversation()
    await talk.say("hab mir gestern von Rieke das Zelt und ihren Gaskocher ausgeliehen")

    assert "Rieke" in (await talk.say("von wem hab ich den gaskocher")).reply


async def test_someone_who_was_only_told_of_is_no_stranger(nova):
    talk = nova.conversation()
    await talk.say("Der Gregor hat mir heute beim Holzstapeln geholfen.")

    reply = (await talk.say("Wo wohnt Gregor?")).reply

    assert abstains(reply)
    assert "nichts" not in reply or "Gregor" not in reply


async def test_asking_twice_does_not_make_the_question_an_answer(talk):
    await talk.say("Welche Farbe hat eigentlich das Wohnmobil von meinem Vater?")

    assert abstains((await talk.say("welche farbe hat papas wohnmobil")).reply)


async def test_the_newest_value_comes_first(talk):
    reply = (await talk.say("was zahl ich für den stellplatz")).reply

    assert "60" in reply.split("45")[0]


async def test_when_gives_the_day_it_happened_not_the_day_it_was_told(talk):
    assert "war am 26. März" in (await talk.say("wann hab ich die reifen gewechselt")).reply


async def test_a_question_for_all_gathers_several_messages(talk):
    reply = (await talk.say("was hab ich eigentlich alles verliehen")).reply

    assert "Akkuschrauber" in reply
    assert "Schlafsack" in reply


async def test_the_report_holds_the_searchs_ranking(nova, talk):
    question = "wo sind die zeltheringe verstaut"
    search = Search(text=question, zone="Europe/Berlin")
    found = await nova.mesh.client.ask((await talk.address()).pair, talk.at, search)

    report = await talk.say(question)

    assert report.recalled == tuple(passage.inhalt for passage in found.passages)
    assert "kühlbox" in report.recalled[0]


async def test_what_she_is_asked_to_keep_is_confirmed_in_the_users_words(nova):
    report = await nova.conversation().say("Merk dir bitte: das Passwort vom Router ist Zander77")

    assert "„das Passwort vom Router ist Zander77“" in report.reply
    assert report.facts == ()


async def test_what_she_is_asked_not_to_keep_leaves_no_passage(nova):
    talk = nova.conversation()
    await talk.say("ich hab Svenjas Tasse zerdeppert, aber bitte speicher das nicht")

    held = await nova.mesh.client.ask((await talk.address()).pair, talk.at, ListMemories())
    assert held.memories == ()


async def test_a_retracted_fact_does_not_come_back_as_a_quotation(nova):
    talk = nova.conversation()
    await talk.say("Mein Bruder Jost arbeitet bei Bosch.")
    await talk.say("Jost arbeitet nicht mehr bei Bosch.")

    assert "„Mein Bruder" not in (await talk.say("Wo arbeitet Jost?")).reply


async def test_a_plan_that_was_only_mentioned_is_on_the_agenda(nova):
    talk = nova.conversation()
    await talk.say("am 8. April kommt der Schornsteinfeger, hoffentlich nicht wieder um sieben")
    await talk.say("Nein.")

    report = await talk.say("was steht nächste woche an", at=day(8))

    assert "Schornsteinfeger" in report.reply
    assert report.timeline == ()


async def test_a_month_is_summed_up_by_its_mood_and_what_that_was_about(nova):
    talk = nova.conversation()
    await talk.say("Ich bin so traurig, meine beste Freundin redet nicht mehr mit mir.")
    await talk.say("Ich bin völlig verzweifelt wegen der Kündigung.", at=day(2))

    reply = (await talk.say("wie ging es mir im März", at=day(50))).reply

    assert "schwer" in reply
    assert "Kündigung" in reply


OPERATION = "meine Mutter wird am 6. April am Knie operiert und ich hab ziemlich Bammel"


async def test_she_wishes_luck_before_something_weighty_and_asks_once_afterwards(nova):
    talk = nova.conversation()
    await talk.say(OPERATION)

    early, before, again, after, later = [
        (await talk.say("moin", at=day(number, hour))).reply
        for number, hour in ((3, 9), (12, 9), (12, 20), (14, 8), (15, 8))
    ]

    assert "Daumen" in before or "Alles Gute" in before
    assert "Knie" in after
    assert "gelaufen?" in after
    assert not any("Daumen" in reply or "gelaufen" in reply for reply in (early, again, later))


async def test_she_does_not_ask_what_the_user_has_told_her(nova):
    talk = nova.conversation()
    await talk.say(OPERATION)

    told = await talk.say("Mama hat alles gut überstanden", at=day(13, 19))
    next_day = await talk.say("moin", at=day(14))

    assert "gelaufen" not in told.reply + next_day.reply


async def test_she_asks_only_once_the_user_is_out_of_distress(nova):
    talk = nova.conversation()
    await talk.say(OPERATION)
    shaken = {"emotion": "verzweiflung", "arousal": 0.9}

    in_distress = await talk.say("ich kann nicht mehr", at=day(14), perception=shaken)
    calmer = await talk.say("moin", at=day(15))

    assert "gelaufen" not in in_distress.reply
    assert "gelaufen?" in calmer.reply


async def test_what_was_told_about_a_matter_may_be_someone_elses(nova):
    talk = nova.conversation()
    await talk.say("war bei tom. es gab pizza. seine mutter ist krank, rheuma, deswegen kocht er")

    assert "seine mutter ist krank" in (await talk.say("was hab ich dir über rheuma erzählt")).reply


async def test_a_date_after_a_story_in_the_past_lies_ahead(nova):
    talk = nova.conversation()
    await talk.say("die werkstatt war teuer und wir sollen am 13. Juni zur Inspektion wiederkommen")

    reply = (await talk.say("Wann ist die Inspektion?")).reply

    assert "Sonntag, 13. Juni" in reply


async def test_a_double_question_gets_the_fact_and_the_rest(nova):
    talk = nova.conversation()
    await talk.say("Meine Hausärztin ist Frau Dr. Vogt, Telefon 0561 77123")

    report = await talk.say("Wer ist nochmal meine Hausärztin und wie ist die Nummer?")

    assert "77123" in report.reply
