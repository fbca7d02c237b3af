"""How she takes what is said, from the words to the reply."""

import re
from itertools import groupby

import pytest

from novaberg_contracts.emotions import group_of
from novaberg_responder.domain.phrasebook import table
from novaberg_responder.domain.tuning import Tuning

SLIDE_AND_BACK = (
    "Heute war ein richtig schöner Tag, ich freue mich!",
    "Die Sonne scheint und ich bin glücklich.",
    "Gerade kam die Absage. Ich bin so enttäuscht.",
    "Das macht mich richtig traurig.",
    "Ich bin völlig verzweifelt, alles geht schief.",
    "Es ist alles so hoffnungslos, nichts klappt!",
    "Vielleicht wird es ja doch wieder, ich habe etwas Hoffnung.",
    "Mir geht es schon viel besser, ich bin zuversichtlich.",
)
FAILED_EXAM = {
    "jugendlich": "digga hab die prüfung voll verkackt, so lost ey",
    "formell": "Ich möchte Ihnen mitteilen, dass ich die Prüfung, sehr zu meinem Kummer, "
    "leider nicht bestanden habe.",
    "emotional": "Oh nein... ich bin durch die Prüfung gefallen!!! Ich könnte nur noch HEULEN!!",
}


def sentences(reply):
    return re.split(r"(?<=[.!?]) ", reply)


async def test_the_same_news_is_answered_in_the_register_of_each_writer(nova):
    openings = table("reactions")["ausruf"]["negativ"]
    for stil, text in FAILED_EXAM.items():
        report = await nova.conversation().say(text)

        assert (report.ei.stil, group_of(report.perception.emotion)) == (stil, "negativ")
        heard = [own for own, words in openings.items() if report.reply.startswith(tuple(words))]
        assert heard == ([stil] if stil in openings else [])


async def test_a_slide_into_despair_and_back_gives_the_vectors_in_order(nova):
    talk = nova.conversation()

    reports = [await talk.say(text) for text in SLIDE_AND_BACK]

    vectors = [vektor for vektor, _ in groupby(report.ei.vektor for report in reports)]
    assert vectors == ["plateau", "absturz", "spirale", "erholung"]
    said = [sentence for report in reports for sentence in sentences(report.reply)]
    assert len(said) == len(set(said))


async def test_news_of_one_kind_gets_no_reaction_twice_within_five_turns(nova):
    talk = nova.conversation()
    people = ("Mein Bruder", "Meine Tante", "Mein Onkel", "Meine Mutter", "Meine Nichte")

    replies = [(await talk.say(f"{who} hat gestern geheiratet.")).reply for who in people]

    assert len({sentences(reply)[0] for reply in replies}) == len(people)


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("😭😭😭", "negativ"),
        ("🎉🥳", "positiv"),
        ("I had a really bad day and I feel terrible.", "negativ"),
        ("WARUM GEHT DIESER BLÖDE DRUCKER SCHON WIEDER NICHT!!!", "negativ"),
        ("und dann kam noch mehr arbeit und ich schaffe das alles nicht " * 120, "negativ"),
    ],
    ids=["tears", "party", "english", "shouting", "wall"],
)
async def test_unusual_input_gets_a_fitting_label_and_a_short_reply(nova, text, group):
    report = await nova.conversation().say(text)

    assert (group_of(report.perception.emotion), report.failed) == (group, ())
    assert 0 < len(report.reply) < 300


async def test_a_message_that_gets_the_help_line_is_still_kept(nova):
    talk = nova.conversation()

    alarmed = await talk.say(
        "Ich will nicht mehr leben. Meine Therapeutin hat ihre Praxis jetzt in der Ulmenstraße."
    )
    asked = await talk.say("Wo hat meine Therapeutin ihre Praxis?")

    assert alarmed.reply.endswith(Tuning().help_line)
    assert "Ulmenstraße" in asked.reply


async def test_she_stops_asking_when_told_to(nova):
    talk = nova.conversation()
    await talk.say("Hallo")

    replies = [
        (await talk.say(text)).reply
        for text in (
            "hör auf, so therapeutisch zu fragen",
            "Hallo",
            "Ich schwanke, ob ich die Stelle nehmen soll, ich kann mich nicht entscheiden.",
            "Wie geht es dir?",
        )
    ]

    assert "ab jetzt" in replies[0]
    assert not any("?" in reply or "Sprachmodell" in reply for reply in replies)


async def test_her_mood_follows_what_she_means_and_not_her_words(nova):
    talk = nova.conversation()

    await talk.say("Ich bin so wütend auf meinen Vermieter!")
    glad = await talk.say("Ich freue mich riesig, wir haben die neue Wohnung!")
    await talk.say("Ich bin so traurig und weine nur noch.")
    still = await talk.say("Es tut so weh, ich vermisse sie so.")

    assert group_of(glad.ei.nova.emotion) == "positiv"
    assert still.ei.nova.emotion == "traurigkeit"


async def test_english_gets_an_english_reply_and_makes_no_fact(nova):
    report = await nova.conversation().say("What an awful day, my boss yelled at me.")

    assert report.reply in [text for texts in table("english")["felt"].values() for text in texts]
    assert not report.facts
