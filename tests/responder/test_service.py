import threading

import pytest

from novaberg_contracts import subjects
from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import Results
from novaberg_contracts.responder import ReplyComposed, Sentence
from novaberg_contracts.sachlage import Situated
from novaberg_contracts.timeline import Reminder, Termine
from novaberg_responder.service import service
from tests.support.briefings import briefing, entry, feeling, when
from tests.support.mesh import MARCH, PATIENCE, running
from tests.support.model_server import MODEL, ModelServer, Reply


@pytest.fixture(scope="module")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
async def mesh(model):
    async with running(service, llm=model.settings().url, model=MODEL) as harness:
        await harness.mesh.model.check()
        yield harness


async def composed(talk, turn=1, **fields):
    await talk.send(Situated(briefing=briefing(**fields)), turn=turn)
    return await talk.next(ReplyComposed)


async def test_sentences_stream_while_the_model_writes_and_a_false_claim_never_does(mesh, model):
    talk, go_on = mesh.pair(), threading.Event()
    listening = await mesh.client.nats.subscribe(subjects.sentences(talk.pair))
    model.script(Reply(chunks=["Wie schön. Hab ", go_on, "ich notiert. Bis bald!"]))

    async def heard():
        return Sentence.model_validate_json((await listening.next_msg(PATIENCE)).data).text

    await talk.send(Situated(briefing=briefing()))
    assert await heard() == "Wie schön."
    go_on.set()
    assert await heard() == "Bis bald!"
    envelope = await talk.next_envelope(ReplyComposed)
    assert envelope.data.reply.text == "Wie schön. Bis bald!"
    assert envelope.data.zurueckgehalten == ("Hab ich notiert.",)
    assert envelope.trace.remarks[-1].details["sentence"] == "Hab ich notiert."


async def test_after_a_failure_in_mid_stream_its_sentences_stay_beside_the_outcome(mesh, model):
    model.script(Reply("Nimm Tee. Und dann", ending="drop"))
    outcome = Outcome(agent="notizen", action="create", ausgang="abgeschlossen", text="Angelegt.")
    event = await composed(
        mesh.pair(),
        ergebnis=Results(auftraege=(outcome,)),
        akte=("rat",),
    )
    assert event.reply.text == "Angelegt. Nimm Tee."
    assert event.reply.engine == "llm"


async def test_the_embedded_engine_stands_in_and_does_not_repeat_itself(mesh):
    talk = mesh.pair()
    replies = [(await composed(talk, turn=6 * n + 1, user=feeling("wut"))).reply for n in range(6)]
    assert {reply.engine for reply in replies} == {"embedded"}
    assert len({reply.text for reply in replies}) == 6


async def test_danger_is_not_left_to_a_model(mesh, model):
    calls = len(model.requests)
    event = await composed(mesh.pair(), user=feeling(gefahr=True))
    assert ("TelefonSeelsorge" in event.reply.text, len(model.requests)) == (True, calls)


async def test_without_a_message_she_speaks_only_to_remind(mesh):
    talk = mesh.pair()
    assert (await composed(talk, text=None)).reply.text == ""
    due = Reminder(entry=entry("Werkstatt", when(3, 24, 15, 0)), faellig=MARCH)
    event = await composed(talk, turn=2, text=None, termine=Termine(erinnerungen=(due,)))
    assert "„Werkstatt“ ist heute um 15:00 Uhr" in event.reply.text
    assert event.reply.erinnert == (due,)
