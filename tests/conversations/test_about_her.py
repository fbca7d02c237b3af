"""Questions about her own life, and what only has their word order."""

import pytest

from novaberg_german.text.set_phrases import asked_of_herself


@pytest.mark.parametrize(
    ("said", "act"),
    [
        ("hast du eigentlich hobbys", "persoenlich"),
        ("sag mal, wovor hast du Angst?", "persoenlich"),
        ("was ist deine lieblingsfarbe", "persoenlich"),
        ("gefällt dir der winter", "persoenlich"),
        ("bist du mir böse", "verhaeltnis"),
        ("nerv ich dich", "verhaeltnis"),
        ("siehst du", None),
        ("kennst du das", None),
        ("hast du das notiert", None),
        ("was hältst du von wärmepumpen", None),
        ("kannst du mich abholen", None),
        ("magst du den satz übersetzen", None),
        ("du fehlst", None),
    ],
)
def test_a_question_about_her_is_told_from_a_figure_of_speech_and_a_request(said, act):
    assert asked_of_herself(said) == act


@pytest.mark.parametrize("text", ["hast du eigentlich geschwister", "schläfst du eigentlich nie"])
async def test_she_says_that_she_has_no_life_of_her_own(nova, text):
    reply = (await nova.conversation().say(text)).reply

    assert "als KI" in reply.split(".")[0]


async def test_a_worry_about_her_gets_no_pity_and_no_introduction(nova):
    reply = (await nova.conversation().say("findest du mich nervig")).reply

    assert " gern " in reply
    assert "Nerven" not in reply
    assert "Sprachmodell" not in reply


@pytest.mark.parametrize(
    "text",
    [
        "meine tante gleich wieder so wann heiratest du endlich",
        "und dann fragt die mich ernsthaft magst du mich noch",
    ],
)
async def test_she_does_not_answer_what_someone_else_asked(nova, text):
    reply = (await nova.conversation().say(text)).reply

    assert "KI" not in reply
    assert " gern " not in reply


async def test_a_du_that_means_anyone_sets_no_reminder(nova):
    report = await nova.conversation().say("da stehst du um 5 auf und dann fällt der zug aus")

    assert report.timeline == ()
