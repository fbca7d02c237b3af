"""Talk that only sounds like an order, a plea or a question about the user's life."""

import pytest

from novaberg_german.meaning.orders import read_requests
from novaberg_german.text.wishes import wish_in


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
