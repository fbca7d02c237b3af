"""Talk that only sounds like an order, a plea or a question about the user's life."""

from datetime import timedelta

import pytest

from novaberg_german.meaning.orders import read_requests
from novaberg_german.text.set_phrases import asks_the_date, wish_in
from tests.support.mesh import MARCH


@pytest.mark.parametrize(
    ("said", "wish"),
    [
        ("schreib mir mal ne knappe absage an die agentur", "freitext"),
        ("Kennst du ein gutes Rezept mit Kürbis", "rat"),
        ("und was koche ich da", "rat"),
        ("erklär mir mal die Grundsteuer", "weltwissen"),
        ("Schreib mir die Karte für Oma auf die Liste", None),
        ("ich muss noch das Rezept beim Arzt holen", None),
        ("mal sehen was ich koche", None),
    ],
)
def test_a_wish_is_told_from_an_order_and_from_talk(said, wish):
    assert wish_in(said) == wish


async def test_a_wish_for_a_recipe_is_not_answered_with_a_memory(nova):
    talk = nova.conversation()
    await talk.say("Gestern waren Ulla und Bernd zum Kaffee da, es gab Kuchen vom Bäcker.")
    report = await talk.say("Samstag kommen Ulla und Bernd wieder. Hast du ein Rezept für Kuchen")

    assert "Sprachmodell" in report.reply
    assert "Bäcker" not in report.reply


async def test_a_remark_is_no_plea_for_secrecy(nova):
    talk = nova.conversation()
    report = await talk.say(
        "Der neue Hausmeister heißt Zwickel und fegt nie. Das hätte es bei mir nicht gegeben"
    )

    assert "behalte" not in report.reply
    assert "Zwickel" in (await talk.say("Wie heißt der neue Hausmeister?")).reply


async def test_bitter_thanks_get_no_welcome(nova):
    bitter = await nova.conversation().say("Auto gewaschen, und dann Saharastaub. Vielen Dank auch")
    meant = await nova.conversation().say("Vielen Dank")

    assert "gern" in meant.reply.lower()
    assert "gern" not in bitter.reply.lower()


async def test_an_accident_is_no_nuisance_and_she_stays_with_it(nova):
    talk = nova.conversation()
    fall = await talk.say("piet ist vom gerüst abgestürzt, der hubschrauber hat ihn geholt")
    await talk.say("Meine Tante ist heute Nacht gestorben.")
    after = await talk.say("ihre tasse steht noch auf dem tisch")

    assert not any(word in fall.reply for word in ("nerv", "ärgerlich", "blöd", "Mist"))
    assert not any(word in after.reply for word in ("Gut zu wissen", "okay", "Alles klar"))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("erinner mich samstag 11 uhr tante gerda anrufen, die wird 90", "Tante Gerda anrufen"),
        (
            "Erinner mich morgen um acht dass ich die Bank anrufe wegen dem Kredit",
            "Bank anrufen wegen dem Kredit",
        ),
    ],
)
def test_a_reminder_takes_its_own_task(text, title):
    (request,) = read_requests(text, earlier=["mein kollege schnarcht wie ein sägewerk"])

    assert request.name == title


def test_a_waiting_list_is_none_of_hers():
    assert read_requests("wir haben den kitaplatz!! gruppe 2, nach zwei jahren warteliste") == []


@pytest.mark.parametrize(
    ("said", "is_date"),
    [
        ("weißt du welcher wochentag heute ist", True),
        ("Wie spät ist es eigentlich?", True),
        ("was haben wir heute für ein datum", True),
        ("welcher tag ist der Friseur", False),
        ("Wie spät?", False),
        ("mein gott was für ein tag heute", False),
        ("was für ein Tag heute", False),
    ],
)
def test_a_question_for_the_date_is_told_from_one_for_an_entry(said, is_date):
    assert asks_the_date(said) == is_date


async def test_she_knows_the_date(nova):
    report = await nova.conversation().say("sag mal den wievielten haben wir heute")

    assert report.reply.startswith("Heute ist Mittwoch, 24. März 2027")


@pytest.mark.parametrize("said", ["war ich zu direkt?", "weiß nicht ob ich das alles schaffe"])
async def test_a_doubt_is_not_looked_up(nova, said):
    talk = nova.conversation()
    await talk.say("Ich hab Rolf gesagt, dass er seinen Kram allein machen soll.")

    reply = (await talk.say(said)).reply

    assert "„" not in reply
    assert "weiß" not in reply


@pytest.mark.parametrize("again", ["nee ich meinte die nächste", "und kommende?"])
async def test_a_question_about_a_week_can_be_corrected(nova, again):
    talk = nova.conversation()
    await talk.say("Trag am 31. März um 9 Friseur ein.")
    await talk.say("Was steht diese Woche an?")

    assert "Friseur" in (await talk.say(again)).reply


def test_what_is_had_comes_off_the_list_and_what_is_needed_goes_on():
    had, needed = read_requests("senf und gurken hab ich längst, dafür brauchen wir brot und eier")

    assert (had.action, had.elemente) == ("remove_content", ("senf", "gurken"))
    assert (needed.action, needed.elemente) == ("add_content", ("brot", "eier"))


def test_times_of_day_stay_with_their_item():
    (request,) = read_requests("Mach eine Liste Tabletten: Aspirin, Bisoprolol morgens und abends")

    assert request.elemente == ("Aspirin", "Bisoprolol morgens und abends")


async def test_a_reminder_is_deleted_by_any_compound(nova):
    talk = nova.conversation()
    await talk.say("Erinner mich am Sonntag um 19 Uhr, dass ich Rolf anrufe.")
    await talk.say("Setz Milch auf die Einkaufsliste.")

    report = await talk.say("Die Sonntagserinnerung für Rolf kannst du löschen")

    assert "vergessen" not in report.reply
    assert "„Rolf anrufen“" in report.reply


async def test_a_secret_is_found_by_a_short_names_genitive_and_a_possessive(nova):
    talk = nova.conversation()
    await talk.say("war lang bei tom. es gab pizza. seine mutter hat schulden und trinkt")
    await talk.say("Setz Milch auf die Einkaufsliste.")
    await talk.say("tom war da, seiner mama gehts besser")
    await talk.say("Setz Brot auf die Einkaufsliste.")

    report = await talk.say("vergiss das mit toms mutter")

    assert "schulden" in report.reply
    assert "besser" in report.reply


async def test_a_feeling_that_is_named_is_met_in_a_long_mixed_message(nova):
    report = await nova.conversation().say(
        "ida hat die stelle in graz, sie sucht schon wohnungen und macht listen und alles, "
        "ist ja auch gut so, aber ich hab ehrlich angst dass wir uns aus den augen verlieren"
    )

    assert not any(report.reply.startswith(sound) for sound in ("Oha", "Oh, okay", "Hm, verstehe"))
    assert len(report.reply.split()) > 3


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("erinner mich morgen 5:50 an die brotdose", "zeitausdruck", "morgen 5:50 morgens"),
        ("erinner mich heute 5:50 an die brotdose", "zeitausdruck", "heute 5:50"),
        ("schieb den friseur auf 9.4., am 2. hab ich frühdienst", "zeitausdruck", "auf 9.4."),
        ("Trag ein, 8. April um drei Hautarzt Dr. Roth in Lebach.", "name", "Hautarzt (Dr. Roth)"),
        ("erinner mich morgen um 8 dass ich tanke", "name", "Tanken"),
        ("Die Erinnerung mit den Tabletten kannst du abschalten", "umfang", "serie"),
        ("setz reis und wein auf die liste. nee warte keinen wein", "elemente", ("reis",)),
    ],
)
def test_an_order_keeps_what_belongs_to_it_and_no_more(text, field, value):
    (request,) = read_requests(text)

    assert getattr(request, field) == value


async def test_a_change_of_subject_is_no_title(nova):
    talk = nova.conversation()
    asked = await talk.say("bin dort ab jetzt jeden montag 18 uhr, trag das ein")
    report = await talk.say("meine mutter weiß noch nichts davon und das soll auch so bleiben")

    assert asked.reply == "Was soll ich da eintragen?"
    assert report.timeline == ()


async def test_an_entry_is_offered_by_its_day_if_its_name_differs(nova):
    talk = nova.conversation()
    await talk.say("Trag am 16. April um 9 Uhr Werkstatt ein.")
    await talk.say("Setz Milch auf die Einkaufsliste.")

    report = await talk.say("Verschieb die Inspektion vom 16. April auf den 23. April.")

    assert report.reply.startswith("Soll ich „Werkstatt“ verschieben")


async def test_a_daily_series_takes_one_row(nova):
    talk = nova.conversation()
    await talk.say("Erinner mich jeden Abend um sieben an die Tropfen")
    await talk.say("Trag am 31. März um 9 Friseur ein.")

    reply = (await talk.say("Was steht nächste Woche an?")).reply

    assert (reply.count("Tropfen"), reply.count("Friseur")) == (1, 1)


async def test_a_partner_in_sport_is_no_partner(nova):
    report = await nova.conversation().say("Ida ist meine Squashpartnerin.")

    assert {fact.beziehung for fact in report.facts} & {"kennt", "hat_partner"} == {"kennt"}


async def test_she_stays_with_a_grief_until_good_night(nova):
    talk = nova.conversation()
    await talk.say("Meine Tante ist heute gestorben.")
    said = ("sie wollte nur kurz in den garten", "ich sitz jetzt einfach nur in der küche")
    replies = [(await talk.say(text)).reply for text in said]

    assert not any(word in reply for reply in replies for word in ("Oha", "okay", "Alles klar"))
    assert "Nacht" in (await talk.say("Nacht")).reply


async def test_a_move_may_be_told_before_its_day(nova):
    talk = nova.conversation()
    await talk.say("Trag am 7. April um 8 Uhr Reifenwechsel ein.")
    await talk.say("Setz Milch auf die Einkaufsliste.")

    report = await talk.say("den reifenwechsel muss ich verschieben. jetzt 14.4. gleiche zeit")

    assert "„Reifenwechsel“" in report.reply
    assert "14. April um 8:00" in report.reply


async def test_a_wish_for_a_few_sentences_is_no_rule(nova):
    report = await nova.conversation().say("schreib mir bitte 2 sätze an den trainer, freundlich")

    assert (report.frage, "Sprachmodell" in report.reply) == (None, True)


async def test_she_asks_after_nothing_else_at_a_death(nova):
    talk = nova.conversation()
    await talk.say("Übermorgen hab ich meine mündliche Prüfung, ich hab echt Angst.")

    died = await talk.say("Wir mussten unseren Hund einschläfern.", at=MARCH + timedelta(days=4))
    later = await talk.say("Hallo", at=MARCH + timedelta(days=6))

    assert "?" not in died.reply
    assert "Prüfung" in later.reply
