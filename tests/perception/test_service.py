import pytest

from novaberg_contracts.conversation import Character
from novaberg_contracts.gateway import Message, Replied, Tick, TurnAdmitted
from novaberg_contracts.perception import Perceived, Segmented
from novaberg_contracts.responder import Reply
from novaberg_perception.service import service
from tests.support.mesh import running

COMMON = {"zone": "Europe/Berlin", "character": Character()}
WALL = "Am Vormittag haben wir im Lager die Regale gezählt und alles notiert. " * 110


@pytest.fixture(scope="module")
async def embedded():
    async with running(service) as mesh:
        yield mesh


async def perceived(mesh, text, override=None, exchanges=()):
    talk = mesh.pair()
    message = Message(id="1", text=text, perception=override)
    await talk.send(TurnAdmitted(input=message, exchanges=exchanges, **COMMON))
    return await talk.next(Perceived)


async def segmented(mesh, text, reply):
    talk = mesh.pair()
    await talk.send(Replied(text=text, reply=Reply(text=reply), **COMMON))
    return await talk.next(Segmented)


async def test_a_message_is_perceived(embedded):
    event = await perceived(embedded, "Ich bin stinksauer auf meinen Vermieter!")
    assert event.engine == "embedded"
    assert event.perception.emotion in ("wut", "aerger")
    assert event.perception.thema == "Vermieter"


async def test_a_script_replaces_only_the_labels_that_it_names(embedded):
    event = await perceived(embedded, "Setz Reis auf die Liste.", {"emotion": "Zorn", "arousal": 3})
    labels = event.perception
    assert (labels.emotion, labels.arousal, labels.intent) == ("wut", 1.0, "task")


async def test_a_silent_turn_passes_through_without_labels(embedded):
    talk = embedded.pair()
    await talk.send(TurnAdmitted(input=Tick(), **COMMON))
    assert (await talk.next(Perceived)).perception is None
    event = await segmented(embedded, None, "")
    assert (event.perception, event.segments) == (None, ())


async def test_an_exchange_is_cut_by_topic_and_speaker(embedded):
    news = "Meine Tante Gesine zieht im Oktober nach Passau. Sie hat dort ein Haus."
    question = "Wie lange kocht ein Ei?"
    event = await segmented(embedded, f"{news} {question}", "Etwa sieben Minuten.")
    first, second, reply = event.segments
    assert (first.text, second.text, reply.beobachter) == (news, question, "assistant")
    assert (first.namen, first.zeitausdruck) == (("Gesine", "Passau"), "im Oktober")
    assert first.salienz >= 0.7 > second.salienz
    assert event.perception.emotion == "neutral"


async def test_a_wall_of_text_is_segmented_whole(embedded):
    event = await segmented(embedded, WALL, "Das war viel Arbeit.")
    assert " ".join(s.text for s in event.segments if s.beobachter == "user") == WALL.strip()
