"""A month in speaking time: what stays, what fades, and what must be gone."""

from datetime import timedelta

import pytest

from novaberg_contracts.gedaechtnis import ListMemories, ReadProfiles
from tests.support.mesh import MARCH


def day(number):
    return MARCH + timedelta(days=number)


async def held(nova, talk, query):
    pair = (await talk.address()).pair
    return (await nova.mesh.client.ask(pair, talk.at, query)).model_dump_json()


@pytest.fixture(scope="module")
async def talk(nova):
    talk = nova.conversation()
    await talk.say("Heute gab es Nudeln zum Mittag.")
    await talk.say("Meine Spielschulden machen mir furchtbare Angst.", at=day(1))
    await talk.say("Ich bin durch die Fahrprüfung gefallen und bin am Boden zerstört.", at=day(2))
    await talk.say("Guten Morgen!", at=day(3))
    assert "Spielschulden" in await held(nova, talk, ListMemories())
    assert "Spielschulden" in await held(nova, talk, ReadProfiles())
    await talk.say("Vergiss, dass ich dir von den Spielschulden erzählt habe.")
    await talk.say("Mein Hund ist gestern gestorben. Ich vermisse ihn so.", at=day(4))
    await talk.say("Mein Chef hat mich vor allen angeschrien, ich bin so wütend!", at=day(5))
    await talk.say("Hallo!", at=day(30))
    return talk


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("Weißt du noch, was mit meinem Führerschein war?", "Fahrprüfung"),
        ("Erinnerst du dich an meinen Ärger auf der Arbeit?", "angeschrien"),
        ("Was habe ich dir über mein Haustier erzählt?", "gestorben"),
    ],
)
async def test_what_mattered_is_told_back_when_asked_in_other_words(talk, question, told):
    reply = (await talk.say(question)).reply

    assert told in reply
    assert "Du hast einen Hund" not in reply


async def test_a_trifle_never_expires(talk):
    assert "Nudeln zum Mittag" in (await talk.say("Erinnerst du dich an die Nudeln?")).reply


async def test_what_she_was_told_to_forget_is_gone_from_replies_memories_and_profiles(nova, talk):
    profiles = await held(nova, talk, ReadProfiles())
    assert '"adaptiv":""' not in profiles.partition('"nova"')[0]
    assert "Spielschulden" not in profiles + await held(nova, talk, ListMemories())

    report = await talk.say("Was habe ich dir über meine Geldsorgen erzählt?")

    assert "Spielschulden" not in " ".join((report.reply, *report.recalled))
