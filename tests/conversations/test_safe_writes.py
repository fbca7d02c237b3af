"""No wording writes what the user did not mean."""

import pytest

HOME = "Ich wohne in Jena."


async def last_report(nova, *texts):
    talk = nova.conversation()
    return [await talk.say(text) for text in texts][-1]


def facts_of(report, beziehung):
    return {(f.subjekt, f.objekt) for f in report.facts if f.beziehung == beziehung}


@pytest.mark.parametrize(
    "text",
    [
        "ich wohn in jena, bloß nich vergessen!",
        "Ich wohne in Jena, ja nicht vergessen.",
        "Ich wohne in Jena, nie vergessen bitte.",
        "Du darfst nie vergessen, dass ich in Jena wohne.",
        "Guck mal was Silja schreibt, ich wohne jetzt in Passau",
    ],
)
async def test_the_home_stays(nova, text):
    report = await last_report(nova, HOME, text)

    assert ("ich", "Jena") in facts_of(report, "wohnt_in")
    assert report.frage is None


@pytest.mark.parametrize(
    "text",
    ["nicht in Jena geboren, sondern in Weimar", "Mein Geburtsort ist nicht Jena, sondern Weimar."],
)
async def test_a_birthplace_is_corrected_and_the_same_town_stays_the_home(nova, text):
    report = await last_report(nova, "Ich bin in Jena geboren.", HOME, text)

    assert facts_of(report, "geboren_in") == {("ich", "Weimar")}
    assert facts_of(report, "wohnt_in") == {("ich", "Jena")}


async def test_a_town_tells_namesakes_apart_and_the_confirmation_says_which(nova):
    report = await last_report(
        nova,
        "Meine Freundin Anke wohnt in Kiel.",
        "Ich habe noch eine andere Freundin, die auch Anke heißt. Sie wohnt in Bonn.",
        "Merk dir, dass die Anke aus Kiel als Ärztin arbeitet.",
    )

    assert [write.text for write in report.writes] == ["Anke (in Kiel) · Beruf: Ärztin"]
    assert "Kiel" in report.reply


async def test_she_agrees_that_there_is_only_one(nova):
    report = await last_report(nova, "Mein Kumpel Ole wohnt in Kiel.", "es gibt nur einen ole")

    assert "nur eine Person" in report.reply


async def test_another_thing_takes_the_place_of_the_one_in_her_question(nova):
    report = await last_report(nova, "Setz Hefe auf die Backliste", "nee, lieber Natron", "ja")

    assert [note.inhalt for note in report.notizen] == ["Natron"]


@pytest.mark.parametrize(
    "text", ["Yoga ist ab jetzt immer um 10", "Verschieb Yoga ab sofort auf 10 Uhr"]
)
async def test_a_series_that_moves_from_now_on_keeps_its_weekday(nova, text):
    report = await last_report(nova, "Trag jeden Montag von 18 bis 19 Uhr Yoga ein", text, "ja")

    assert [(e.start, e.ende) for e in report.timeline] == [
        ("2027-03-29T10:00", "2027-03-29T11:00")
    ]


async def test_a_swap_in_a_note_changes_only_those_words(nova):
    report = await last_report(
        nova,
        "Notiere unter Papas Medikamente: morgens Metformin 1000 und abends Ramipril 5",
        "Tausch in Papas Medikamente das Metformin 1000 gegen Sitagliptin 50",
        "ja",
    )

    assert [n.inhalt for n in report.notizen] == ["morgens Sitagliptin 50 und abends Ramipril 5"]
