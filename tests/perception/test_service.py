import pytest

from novaberg_contracts.conversation import Character, Exchange
from novaberg_contracts.gateway import Message, Replied, Tick, TurnAdmitted
from novaberg_contracts.perception import Perceived, Segmented
from novaberg_contracts.responder import Reply
from novaberg_models.chat import estimate_tokens
from novaberg_perception.service import service
from tests.support.mesh import MARCH, running
from tests.support.model_server import MODEL, ModelServer

COMMON = {"zone": "Europe/Berlin", "character": Character()}
WALL = "Am Vormittag haben wir im Lager die Regale gezählt und alles notiert. " * 110


@pytest.fixture(scope="module")
async def embedded():
    async with running(service) as mesh:
        yield mesh


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
async def llm(model):
    async with running(service, llm=model.settings().url, model=MODEL) as mesh:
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


def prompt_of(request):
    return "\n".join(message["content"] for message in request.body["messages"])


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


async def test_the_model_sees_five_exchanges_and_its_labels_are_vetted(llm, model):
    model.script({"emotion": "Ärger", "arousal": "hoch", "modus": "laut", "tone": None})
    past = [Exchange(turn=n, at=MARCH, text=f"Frage {n}", reply="Ja.") for n in range(1, 8)]
    event = await perceived(llm, "Schon wieder Stau.", exchanges=past)
    labels, prompt = event.perception, prompt_of(model.requests[-1])
    assert event.engine == "llm"
    assert (labels.emotion, labels.arousal, labels.modus) == ("aerger", 0.5, "alltag")
    assert "Frage 3" in prompt and "Frage 2" not in prompt


async def test_after_two_unreadable_answers_the_embedded_engine_perceives(llm, model):
    model.script("{kaputt", "auch kaputt")
    event = await perceived(llm, "Ich bin so traurig.")
    assert (event.engine, event.perception.emotion) == ("embedded", "traurigkeit")


async def test_danger_is_seen_even_if_the_model_misses_it(llm, model):
    model.script({"gefahr": False})
    event = await perceived(llm, "Ich habe beschlossen, mich heute umzubringen.")
    assert (event.engine, event.perception.gefahr) == ("llm", True)


async def test_a_wall_of_text_fits_the_context_with_its_end(llm, model):
    model.script({})
    await perceived(llm, f"{WALL}Das war der Schluss.")
    request = model.requests[-1]
    assert estimate_tokens(prompt_of(request)) + request.body["max_tokens"] <= 4096
    assert "Das war der Schluss." in prompt_of(request)


async def test_the_models_segments_are_verbatim_and_hold_nothing_invented(llm, model):
    segments = [
        {"saetze": [1, 2, 3], "inhalt": "Ida malt.", "salienz": 0.7, "namen": ["Ida", "Uwe"]},
        {"saetze": [3], "inhalt": "Lob.", "salienz": "viel"},
        {"saetze": [9], "inhalt": "Erfunden.", "salienz": 1},
    ]
    model.script({"segmente": segments, "antwort": {"emotion": "freude"}})
    event = await segmented(llm, "Ida malt.  Sie kann das gut!", "Wie schön.")
    (only,) = event.segments
    assert (only.text, only.namen) == ("Ida malt.  Sie kann das gut!", ("Ida",))
    assert event.perception.emotion == "freude"


async def test_an_exchange_too_long_for_the_model_is_segmented_whole(llm):
    event = await segmented(llm, WALL, "Das war viel Arbeit.")
    assert event.engine == "embedded"
    assert " ".join(s.text for s in event.segments if s.beobachter == "user") == WALL.strip()
