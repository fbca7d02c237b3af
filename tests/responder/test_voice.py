"""A language model as her voice, through the whole mesh."""

from datetime import timedelta
from itertools import pairwise

import pytest

from tests.support.mesh import MARCH, eventually
from tests.support.model_server import MODEL, ModelServer
from tests.support.nova import running_nova


@pytest.fixture(scope="module")
async def stage():
    with ModelServer() as server:
        async with running_nova(llm=server.url, model=MODEL) as nova:
            yield server, nova


@pytest.fixture
def model(stage):
    stage[0].reset()
    stage[0].always("Aha.")
    return stage[0]


@pytest.fixture
def talk(stage):
    return stage[1].conversation()


async def test_talk_takes_one_call_and_code_answers_orders_and_questions(talk, model):
    await talk.say("Meine Schwester Mira wohnt in Erfurt.")
    entered = await talk.say("Trag morgen um 9 den Friseur ein.")
    known, unknown = await talk.say("Wo wohnt Mira?"), await talk.say("Wo wohnt Uwe?")

    assert len(model.requests) == 1
    assert ("Friseur" in entered.reply, "Erfurt" in known.reply) == (True, True)
    assert "weiß" in unknown.reply


async def test_only_the_end_of_the_prompt_changes(talk, model):
    for number in range(11):
        await talk.say(f"Heute habe ich {number + 2} Stunden im Garten gearbeitet.")

    for before, after in pairwise(request.messages for request in model.requests):
        assert after[: len(before) - 1] == before[:-1]
        assert before[-1]["content"].startswith(after[len(before) - 1]["content"])


async def test_a_slow_server_reads_the_next_prompt_ahead(stage, talk, model, monkeypatch):
    monkeypatch.setattr(stage[1].mesh.model, "is_slow", True)
    await talk.say("juhu, endlich wieder schwimmen!")

    async def warmings():
        return [request for request in model.requests if request.body["max_tokens"] == 1]

    (warming,) = await eventually(warmings)
    await talk.say("boah war das eiskalt")

    asked = [request for request in model.requests if request.body.get("stream")][-1]
    assert asked.messages[:-1] == warming.messages[:-1]


async def test_a_small_model_is_not_left_to_invent_her_life(stage, talk, model, monkeypatch):
    model.always("Mein Urlaub war ruhig.")
    monkeypatch.setattr(stage[1].mesh.model, "is_slow", True)
    report = await talk.say("na wie war dein urlaub")

    assert "als KI" in report.reply
    assert not any(request.body.get("stream") for request in model.requests)


async def test_after_forgetting_the_prompt_starts_anew(talk, model):
    await talk.say("Heute war ich schwimmen.")
    await talk.say("Meine Schwester Mira hat Rheuma.")
    await talk.say("Vergiss das.")
    await talk.say("Jetzt gibt es Kaffee.")

    assert [message["role"] for message in model.requests[-1].messages] == ["system", "user"]
    assert "Rheuma" not in model.requests[-1].prompt


async def test_advice_knows_the_household_its_allergies_and_its_dead(talk, model):
    for text in ("Mein Sohn Emil ist allergisch gegen Nüsse.", "Meine Mutter Ute ist gestorben."):
        await talk.say(text)

    await talk.say("Was soll ich am Sonntag backen?", at=MARCH + timedelta(days=40))

    notes = model.requests[-1].messages[-1]["content"]
    assert "Emil (Sohn) ist allergisch gegen Nüsse" in notes
    assert "Ute (Mutter) ist gestorben" in notes


@pytest.mark.parametrize(
    ("sentence", "is_shown"),
    [
        ("Grüß Sabine von mir!", False),
        ("In Hamburg ist es gerade schön.", False),
        ("Das sind ja 14 Jahre.", False),
        ("Danach steht noch nichts an.", False),
        ("Da hast du nichts falsch gemacht.", True),
        ("Am Samstag seht ihr euch wieder.", False),
        ("Puh, zwei Stunden mit Mira sind eine Menge Gesprächsstoff.", True),
        ("Das Wetter war wohl zweitrangig.", True),
        ("Miras Anruf war bestimmt eine Freude.", True),
    ],
)
async def test_talk_holds_no_name_number_or_date_that_she_was_not_told(
    talk, model, sentence, is_shown
):
    model.script(f"Schön. {sentence}")

    report = await talk.say("Ich habe eben 2 Stunden mit Mira telefoniert.")

    assert report.reply == (f"Schön. {sentence}" if is_shown else "Schön.")


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        (
            "Warum ist Schlaf wichtig fürs Lernen?",
            "Im Tiefschlaf wird Neues im Gedächtnis gespeichert. Unwichtiges wird gelöscht.",
        ),
        (
            "Schreib mir eine Mail an meinen Vermieter, dass ich später komme.",
            "Sehr geehrter Herr Roth,\n\nich habe den Termin verschoben. Passt das?\n\n"
            "Viele Grüße\nAda",
        ),
        (
            "Gib mir ein Rezept für Pfannkuchen.",
            "Du brauchst:\n- 200 g Mehl\n- 3 Eier\n\n1. Verrühren.\n2. Ruhen lassen.\n3. Backen.",
        ),
    ],
)
async def test_prose_stays_whole_with_its_line_breaks(talk, model, asked, text):
    model.script(text)

    assert (await talk.say(asked)).reply == text


async def test_talk_that_only_retells_the_message_is_dropped(talk, model):
    model.script("Du hast im Keller alte Fotos und Briefe gefunden. Was für ein Schatz!")

    report = await talk.say("hab im keller alte fotos und briefe gefunden")

    assert report.reply == "Was für ein Schatz!"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Oh je. Ich kann gern dort für dich anrufen.", "Oh je."),
        ("Das habe ich verfolgt. Da drück ich die Daumen!", "Da drück ich die Daumen!"),
        ("Fühl mit! Ingo, das ist zäh.", "Das ist zäh."),
        ("Das kann ich gut verstehen, Ingo.", "Das kann ich gut verstehen."),
        ("Ach, das tut mir leid, Nova.", "Ach, das tut mir leid."),
        ("Oh Nova, das zieht sich.", "Oh, das zieht sich."),
    ],
)
async def test_a_small_model_tells_of_no_deeds_and_calls_nobody_by_name(
    stage, talk, model, monkeypatch, written, shown
):
    monkeypatch.setattr(stage[1].mesh.model, "is_slow", True)
    model.script(written)

    assert (await talk.say("boah Ingo trödelt schon wieder, das nervt")).reply == shown


@pytest.mark.parametrize(
    "told",
    [
        "Meine Tante ist heute Nacht gestorben.",
        "Die Zählernummer steht im grünen Ordner.",
        "war mit jo und ihrem bruder im baumarkt weil der ein regal wollte und dann hat sie "
        "gemeint wir könnten gleich noch farbe holen und er stand ewig bei den dübeln und am ende "
        "haben wir drei eimer gekauft aber kein regal",
    ],
)
@pytest.mark.parametrize("is_slow", [True, False])
async def test_grave_news_facts_and_long_stories_are_not_left_to_a_small_model(
    stage, talk, model, monkeypatch, told, is_slow
):
    monkeypatch.setattr(stage[1].mesh.model, "is_slow", is_slow)
    model.always("Na so was.")

    reply = (await talk.say(told)).reply

    assert reply
    assert ("Na so was" in reply) != is_slow


async def test_a_small_model_does_not_laugh_at_bad_news(stage, talk, model, monkeypatch):
    monkeypatch.setattr(stage[1].mesh.model, "is_slow", True)
    model.always("Haha, das ist zäh.")

    assert (await talk.say("Ich bin so genervt, der Drucker streikt.")).reply == "Das ist zäh."


@pytest.mark.parametrize("closing", ["Viele Grüße\nNova", "Viele Grüße, Nova"])
async def test_she_does_not_sign_the_users_mail(talk, model, closing):
    model.script(f"Hallo,\n\nich komme später.\n\n{closing}")

    report = await talk.say("Schreib mir eine Mail an meinen Vermieter, dass ich später komme.")

    assert report.reply.endswith("ich komme später.\n\nViele Grüße")


async def test_after_english_the_model_is_told_to_go_back_to_german(talk, model):
    model.always("That is good to hear.")
    await talk.say("I went for a long walk today and it was lovely.")
    await talk.say("Jetzt gibt es erst mal einen Kaffee.")

    assert "Antworte auf Deutsch." in model.requests[-1].messages[-1]["content"]


async def test_a_yes_that_answers_nothing_needs_no_model(talk, model):
    await talk.say("Heute war ich schwimmen.")
    await talk.say("Ja.")

    assert len(model.requests) == 1


async def test_an_outcome_comes_before_the_models_words_and_its_order_is_not_shown(talk, model):
    model.script("Nimm 80 Gramm pro Person.")

    report = await talk.say("Setz Reis auf die Einkaufsliste. Wie viel Reis rechnet man pro Kopf?")

    assert report.reply.index("Reis") < report.reply.index("Nimm 80 Gramm")
    assert not model.requests[-1].messages[-1]["content"].count("Setz Reis")


async def test_a_question_about_her_recipe_is_the_models_and_one_about_life_is_not(talk, model):
    model.script("Verrühr alles und lass den Teig ruhen.", "Etwa 30 Minuten.")
    await talk.say("Gib mir ein Rezept für Pfannkuchen.")

    assert (await talk.say("und wie lange muss der Teig ruhen?")).reply == "Etwa 30 Minuten."
    assert "weiß" in (await talk.say("Wie lautet das WLAN-Passwort?")).reply


async def test_english_is_answered_in_english(talk, model):
    model.script("How nice! [Answer in English.]")
    hello = await talk.say("Hi! My daughter Emily works as a nurse in Munich.")
    assert hello.reply == "How nice!"
    assert model.requests[-1].prompt.endswith("Answer in English.]")

    answer = await talk.say("What does my daughter do for a living?")
    model.script("Sure! I've saved it.")
    order = await talk.say("Please remember that for me.")

    assert answer.reply.startswith(("On 24 March you told me", "I don't know"))
    assert "I've saved" not in order.reply
