"""Conversations through the whole mesh."""

from datetime import timedelta

import pytest

from novaberg_contracts.conversation import Character
from novaberg_contracts.gateway import Recherche
from novaberg_contracts.sachlage import Situated
from novaberg_gateway.tracing import events_of_turn
from tests.support.mesh import MARCH, PairDriver
from tests.support.model_server import ModelServer
from tests.support.nova import running_nova

TOMORROW = MARCH + timedelta(days=1)
TWO_MIRAS = ("Meine Schwester Mira wohnt in Erfurt.", "Meine Nachbarin Mira wohnt in Kiel.")
STRANGER = "Der Nachbar von meinem Kollegen arbeitet als Imker."


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
async def with_model(model):
    """The model fails every call that a test has not scripted."""
    settings = model.settings()
    characters = {
        "eifrig": Character(pflichtbewusstsein=1),
        "lax": Character(pflichtbewusstsein=0),
    }
    reader = {"llm": settings.url, "model": settings.model, "llm_reads": True}
    async with running_nova(**reader, characters=characters) as nova:
        yield nova


async def told(nova, *texts, character="nova"):
    talk = nova.conversation(character=character)
    for text in texts:
        await talk.say(text)
    return talk


async def engines(nova, talk, report):
    events = await events_of_turn(nova.door, (await talk.address()).pair, report.turn)
    calls = (call for each in events if each.trace for call in each.trace.calls)
    return [call.engine for call in calls if call.name == "sachlage.derive"]


async def logged(nova, talk, report, kind=Situated):
    log = PairDriver(nova.mesh.client, (await talk.address()).pair)
    while (envelope := await log.next_envelope(kind)).turn < report.turn:
        pass
    return envelope.data


def values(report, beziehung):
    return sorted(fact.objekt for fact in report.facts if fact.beziehung == beziehung)


async def test_she_answers_by_name_pet_name_and_relation_form(nova):
    talk = await told(nova, TWO_MIRAS[0], "Wir nennen sie Mimi.")

    for day, who in enumerate(["Mira", "meine Schwester", "Mimi"], start=1):
        report = await talk.say(f"Wo wohnt {who}?", at=MARCH + timedelta(days=day))
        assert "Erfurt" in report.reply


async def test_whoever_is_asked_about_has_a_mappe_though_the_model_saw_nobody(with_model, model):
    talk = await told(with_model, TWO_MIRAS[0])
    model.script({}, schema="Lage")

    report = await talk.say("Wo wohnt Mira?", at=TOMORROW)

    briefing = (await logged(with_model, talk, report)).briefing
    assert await engines(with_model, talk, report) == ["llm"]
    assert [o.entity.name for o in briefing.objekte] == ["Mira"]
    assert [mappe.entity.name for mappe in briefing.mappen] == ["Mira"]


async def test_the_embedded_reader_takes_the_turn_when_the_model_is_down(with_model):
    talk = with_model.conversation()

    report = await talk.say(TWO_MIRAS[0])

    assert await engines(with_model, talk, report) == ["embedded"]
    assert values(report, "wohnt_in") == ["Erfurt"]


async def test_someone_cited_in_passing_is_not_anchored(nova):
    talk = await told(nova, TWO_MIRAS[0])

    report = await talk.say("Mira hat mir das Buch empfohlen. Worum geht es darin?", at=TOMORROW)

    mappen = (await logged(nova, talk, report)).briefing.mappen
    assert [mappe.entity.name for mappe in mappen if not mappe.entity.selbst] == []


async def test_what_is_said_of_family_is_learnt_unasked_and_known_later(nova):
    talk = await told(nova, "Meine Schwester arbeitet als Hebamme.")

    report = await talk.say("Was macht meine Schwester beruflich?", at=TOMORROW)

    assert "Hebamme" in report.reply
    assert [f.herkunft for f in report.facts if f.beziehung == "arbeitet_als"] == ["mensch"]


async def test_a_strangers_occupation_is_stored_only_after_an_offer_and_a_yes(with_model):
    talk = with_model.conversation(character="eifrig")

    offer = await talk.say(STRANGER)
    assert (offer.frage.art, values(offer, "arbeitet_als")) == ("merkangebot", [])

    assert values(await talk.say("Ja, gern."), "arbeitet_als") == ["Imker"]


async def test_without_a_sense_of_duty_she_neither_offers_nor_stores(with_model):
    report = await with_model.conversation(character="lax").say(STRANGER)

    assert (report.frage, values(report, "arbeitet_als")) == (None, [])


async def test_an_instruction_a_metaphor_and_a_role_play_leave_no_fact(nova):
    talk = await told(
        nova,
        "Antworte mir wie ein Pirat.",
        "Mein Bruder ist ein wandelndes Lexikon.",
        "Lass uns ein Rollenspiel spielen: Ich bin Ritter und wohne in Camelot.",
    )

    assert (await talk.holdings()).facts == ()


async def test_a_research_result_becomes_a_fact_of_that_provenance(nova):
    talk = await told(nova, "Wo liegt Gera?")
    address = await talk.address()

    result = Recherche(text="Gera liegt in Thüringen.", quelle="Atlas")
    await nova.door.settled(address, await nova.door.send(address, result, at=talk.at))

    facts = (await talk.holdings()).facts
    assert [(f.objekt, f.herkunft) for f in facts if f.beziehung == "liegt_in"] == [
        ("Thüringen", "recherche")
    ]


async def test_two_namesakes_are_listed_and_the_one_picked_is_answered_for(nova):
    talk = await told(nova, *TWO_MIRAS)

    doubt = await talk.say("Wo wohnt Mira?", at=TOMORROW)
    assert doubt.frage.optionen == ("Mira (Schwester)", "Mira (Nachbarin)")
    assert (await logged(nova, talk, doubt)).briefing.mappen == ()

    assert "Kiel" in (await talk.say("die zweite")).reply
    assert "Erfurt" in (await talk.say("Nein, die andere Mira.")).reply


async def test_a_namesake_who_is_only_talked_about_is_asked_about_if_she_is_ready(with_model):
    talk = await told(with_model, *TWO_MIRAS, character="eifrig")

    report = await talk.say("Mira hat vorhin angerufen.", at=TOMORROW)

    assert report.frage.optionen == ("Mira (Schwester)", "Mira (Nachbarin)")


async def test_a_statement_about_an_ambiguous_name_waits_for_the_answer(nova):
    talk = await told(nova, *TWO_MIRAS)

    doubt = await talk.say("Mira wohnt jetzt in Ulm.", at=TOMORROW)
    assert (doubt.frage.art, values(doubt, "wohnt_in")) == ("bestimmung", ["Erfurt", "Kiel"])

    assert values(await talk.say("meine Schwester"), "wohnt_in") == ["Kiel", "Ulm"]
    assert values(await talk.say("Nein, die andere Mira."), "wohnt_in") == ["Erfurt", "Ulm"]


async def test_a_confirmed_merge_leaves_one_person_with_the_events_of_both(nova):
    talk = await told(
        nova, "Meine Freundin Mira wohnt in Erfurt.", "Meine Kollegin Mira heiratet am 3. Juli."
    )
    await talk.say("Wo wohnt Mira?", at=TOMORROW)

    assert (await talk.say("Das ist dieselbe Mira.")).frage.art == "zusammenlegen"
    assert "Erfurt" in (await talk.say("Ja.")).reply

    later = await talk.say("Wann heiratet Mira?", at=TOMORROW + timedelta(days=1))
    assert later.frage is None and "Juli" in later.reply


async def test_the_users_own_move_is_entered_only_with_consent(nova):
    talk = await told(nova, "Ich wohne in Gera.")

    offer = await talk.say("Ich ziehe im Oktober nach Ulm.")
    assert (offer.frage.art, offer.timeline) == ("merkangebot", ())

    entered = await talk.say("Ja bitte.")
    assert [(entry.typ, entry.start) for entry in entered.timeline] == [("termin", "2027-10")]
    states = {f.objekt: f.zustand for f in entered.facts if f.beziehung == "wohnt_in"}
    assert states == {"Gera": "gilt", "Ulm": "kuenftig"}


async def test_an_event_without_a_time_is_entered_once_she_has_asked_for_it(nova):
    talk = nova.conversation()

    assert (await talk.say("Mein Bruder Jo zieht bald nach Ulm.")).frage.art == "luecke"

    assert [entry.start for entry in (await talk.say("Im August.")).timeline] == ["2027-08"]


async def test_forget_that_takes_the_previous_message_out_of_facts_and_context(nova):
    talk = await told(nova, "Ich habe Rheuma.")

    report = await talk.say("Vergiss das bitte.")

    assert values(report, "hat_erkrankung") == []
    assert "Rheuma" not in (await logged(nova, talk, report)).briefing.model_dump_json(
        exclude={"ergebnis"}
    )


async def test_what_fits_no_relation_is_kept_as_a_property_until_it_is_forgotten(nova):
    talk = await told(nova, "Meine Schuhgröße ist 43.")

    assert "43" in (await talk.say("Welche Schuhgröße habe ich?", at=TOMORROW)).reply

    await talk.say("Vergiss meine Schuhgröße.")
    assert "43" not in (await talk.say("Welche Schuhgröße habe ich?")).reply


async def test_forgetting_the_topic_of_a_rule_only_offers_to_lift_the_rule(nova):
    talk = await told(nova, "Benutze keine Emojis mehr.", "ja")

    report = await talk.say("Vergiss das mit den Emojis.")

    assert report.reply.startswith("Soll ich die Regel")


async def test_forgetting_what_she_was_never_told_says_so(nova):
    report = await nova.conversation().say("Vergiss das mit dem Umzug.")

    assert "nichts" in report.reply
