"""What she knows follows moves, merges and the passing of time."""

from datetime import datetime, timedelta

import pytest

from novaberg_contracts.gedaechtnis import ListMemories
from novaberg_contracts.timeline import FindEntries, ReadVersions
from tests.support.mesh import MARCH

TOMORROW = MARCH + timedelta(days=1)


def mid(month):
    return datetime(2027, month, 15, 12, tzinfo=MARCH.tzinfo)


@pytest.mark.parametrize(
    ("home", "move", "question", "old", "new", "month"),
    [
        (
            "Meine Schwester Mira wohnt in Erfurt.",
            "Im Juni zieht sie nach Kiel.",
            "Wo wohnt meine Schwester?",
            "Erfurt",
            "Kiel",
            (6, "Juni"),
        ),
        (
            "In Passau wohnt mein Onkel Gerd.",
            "Er zieht im September nach Bad Tölz.",
            "Wo lebt Gerd?",
            "Passau",
            "Bad Tölz",
            (9, "September"),
        ),
        (
            "meine freundin aylin lebt in mainz",
            "nach graz zieht sie im mai",
            "wo wohnt aylin",
            "Mainz",
            "Graz",
            (5, "Mai"),
        ),
    ],
)
async def test_an_announced_move_is_told_as_pending_until_its_month_is_over(
    nova, home, move, question, old, new, month
):
    talk, (number, name) = nova.conversation(), month
    await talk.say(home)
    await talk.say(move)

    before = await talk.say(question, at=TOMORROW)
    after = await talk.say(question, at=mid(number + 1))

    assert f"noch in {old}, ab {name} in {new}" in before.reply
    assert f"in {new}" in after.reply
    assert old not in after.reply


async def test_the_users_own_move_sounds_known_only_after_consent_and_is_confirmed_once(nova):
    talk = nova.conversation()
    await talk.say("Ich wohne in Fulda.")

    offer = await talk.say("Im November ziehe ich nach Trier.")
    assert "wohnst" not in offer.reply
    assert "(im November)" in offer.reply

    assert (await talk.say("Ja, gern.")).reply.count("Trier") == 1
    assert "noch in Fulda, ab November in Trier" in (await talk.say("Wo wohne ich?")).reply


async def test_after_a_merge_the_memories_and_events_of_both_are_found(nova):
    talk = nova.conversation()
    await talk.say("Meine Freundin Ida wohnt in Erfurt.")
    await talk.say("Ich habe mich furchtbar mit Ida gestritten und bin total traurig.")
    await talk.say("Meine Kollegin Ida heiratet am 3. Juli.", at=TOMORROW)
    await talk.say("Meine Kollegin Ida hat mich so lieb getröstet, ich bin ihr unendlich dankbar!")
    await talk.say("Wo wohnt Ida?", at=mid(4))
    await talk.say("Das ist dieselbe Ida.")

    merged = (await talk.say("Ja.")).reply
    assert merged.index("zusammengeführt") < merged.index("Erfurt")

    known = await talk.say("Was weißt du über Ida?", at=mid(5))
    assert known.frage is None
    assert [
        w for w in ("Erfurt", "3. Juli", "gestritten", "getröstet") if w not in known.reply
    ] == []


async def test_two_who_were_told_apart_keep_their_own_memories(nova):
    talk = nova.conversation()
    await talk.say("Meine Freundin Ida wohnt in Erfurt.")
    await talk.say("Ich habe mich furchtbar mit Ida gestritten und bin total traurig.")
    await talk.say("Meine Kollegin Ida wohnt in Halle.", at=TOMORROW)
    await talk.say("Was weißt du über Ida?", at=mid(4))

    picked = await talk.say("Die Kollegin.")
    assert "Halle" in picked.reply
    assert "gestritten" not in picked.reply

    assert (await talk.say("Wo wohnt meine Freundin Ida?", at=mid(5))).frage is None


async def test_all_that_refers_to_an_entry_follows_its_twelve_moves(nova):
    talk = nova.conversation()
    await talk.say("Mein Bruder Ole wohnt in Gera.")
    await talk.say("Ole zieht am 2. August nach Ulm, ich freue mich riesig für ihn!")
    for day in range(3, 15):
        report = await talk.say(f"Ole zieht jetzt doch erst am {day}. August um.")

    pair = (await talk.address()).pair

    async def ask(query):
        return await nova.mesh.client.ask(pair, talk.at, query)

    assert [entry.start for entry in report.timeline] == ["2027-08-14"]
    (entry,) = (await ask(FindEntries(zone="Europe/Berlin", art="umzug"))).entries
    assert len((await ask(ReadVersions(entry_id=entry.id))).entries) == 13
    memories = (await ask(ListMemories(limit=100))).memories
    (memory,) = (m for m in memories if m.beobachter == "user" and "am 2. August" in m.inhalt)
    assert memory.zeit.start == entry.zeit.start
    assert "ab dem 14. August in Ulm" in (await talk.say("Wo wohnt Ole?", at=TOMORROW)).reply
    assert "14. August" in (await talk.say("Wann zieht Ole um?")).reply


async def test_after_a_divorce_she_no_longer_speaks_of_a_wife(nova):
    talk = nova.conversation()
    await talk.say("Meine Frau Eva arbeitet als Lehrerin.")
    await talk.say("Eva und ich sind geschieden.")

    reply = (await talk.say("Sie wohnt jetzt in Ulm.")).reply

    assert "Eva" in reply
    assert "Frau" not in reply
