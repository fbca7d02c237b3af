"""The `llm` engine, against a scripted model server."""

import pytest

from novaberg_contracts.fakten import FactsLearntInPassing, ListFacts
from novaberg_fakten.service import service
from novaberg_models.chat import estimate_tokens
from tests.support.fakten import candidate, order, sister, triple
from tests.support.mesh import running
from tests.support.model_server import MODEL, ModelServer, Reply

SAID = candidate(beleg="meine schwester mira wohnt in erfurt", subjekt=sister("Mira"))


@pytest.fixture(scope="module")
async def stage():
    with ModelServer() as server:
        async with running(service, llm=server.url, model=MODEL) as mesh:
            yield server, mesh


@pytest.fixture
def learn(stage):
    server, mesh = stage
    server.reset()

    async def learn(answer, *kandidaten):
        server.always(answer)
        talk = mesh.pair()
        await talk.send(order(*kandidaten))
        learnt = await talk.next(FactsLearntInPassing)
        listed = (await talk.ask(ListFacts())).facts
        return learnt, {fact.text for fact in listed if fact.beziehung != "typ"}

    return learn


def answer(**fields):
    row = {"subjekt": "Mira", "typ": "person", "beziehung": "wohnt_in", "objekt": "Erfurt"}
    return {"tripel": [{"kandidat": 1, **row, **fields}]}


@pytest.mark.parametrize("subjekt", ["Mira (Schwester)", "mira", "meine Schwester"])
async def test_the_models_words_are_mapped_back_to_the_mention(learn, subjekt):
    _, facts = await learn(answer(subjekt=subjekt), SAID)

    assert facts == {"Nutzer hat_schwester Mira", "Mira wohnt_in Erfurt"}


@pytest.mark.parametrize(
    ("fields", "grund"),
    [
        ({"subjekt": "Mara"}, "nicht_belegt"),
        ({"objekt": "Weimar"}, "nicht_belegt"),
        ({"subjekt": "Erfurt", "objekt": "Mira"}, "richtung"),
        ({"subjekt": "Erfurt", "objekt": "Mira", "typ": "ort"}, "subjekt_typ"),
        ({"beziehung": "hat_bruder", "subjekt": "ich", "objekt": "Mira"}, "nicht_belegt"),
        ({"objekt": "<Ort>"}, "platzhalter"),
        ({"subjekt": ""}, "platzhalter"),
        ({"objekt": ""}, "form"),
        ({"beziehung": "residiert_in"}, "ausser_kanon"),
        ({"dauerhaft": False}, "nicht_dauerhaft"),
    ],
)
async def test_a_careless_model_stores_nothing(learn, fields, grund):
    learnt, facts = await learn(answer(**fields), SAID)

    assert ([result.grund for result in learnt.ergebnisse], facts) == ([grund], set())


@pytest.mark.parametrize(
    ("reply", "ausgang"),
    [
        (Reply(status=500), "modell_ausfall"),
        ("{broken", "antwort_defekt"),
        ({"tripel": []}, "kein_tripel"),
    ],
)
async def test_an_order_names_how_the_model_failed(learn, reply, ausgang):
    assert (await learn(reply, SAID))[0].ausgang == ausgang


async def test_the_parse_stands_in_for_a_model_that_is_down(learn):
    _, facts = await learn(Reply(status=500), candidate(triple("Ute", "mag", "Tee")))

    assert facts == {"Ute mag Tee"}


async def test_an_empty_order_calls_no_model(learn, stage):
    await learn(answer())

    assert stage[0].requests == []


async def test_one_call_fits_the_context_however_much_was_said(learn, stage):
    await learn(answer(), *[candidate(beleg="Mira wohnt in Erfurt. " * 300)] * 30)

    (request,) = stage[0].requests
    assert "5." in request.messages[-1]["content"]
    assert estimate_tokens(request.prompt) + request.body["max_tokens"] <= 4096
