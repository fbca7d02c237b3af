from uuid import uuid4

import pytest

from novaberg_contracts.conversation import Exchange, Frage
from novaberg_contracts.derivation import Derivation, DerivationRequest, Question
from novaberg_contracts.triples import Mention
from novaberg_models.chat import ModelClient, ModelError, estimate_tokens
from novaberg_sachlage.engines.llm import derive
from novaberg_sachlage.engines.llm.prompt import ANSWER_TOKENS, messages
from tests.support.mesh import MARCH
from tests.support.model_server import ModelServer
from tests.support.situations import MIRA, my, statement

SISTER = {
    "id": "m",
    "name": "Mira",
    "wort": "Schwester",
    "beziehung": "hat_schwester",
    "von": "ich",
}
TEXT = "Meine Schwester Mira ist Hebamme."
JOB = {"beleg": "Mira ist Hebamme", "wer": "m", "beziehung": "arbeitet_als", "wert": "Hebamme"}


def request(text, **fields):
    return DerivationRequest(text=text, at=MARCH, zone="Europe/Berlin", **fields)


@pytest.fixture(scope="module")
async def read():
    with ModelServer() as server:
        client = ModelClient(server.settings())

        async def read(asked, parsed=None, **answer):
            server.script(answer, schema="Lage")
            return await derive(client, asked, lambda _: parsed or Derivation())

        yield read
        await client.aclose()


async def test_a_statement_without_a_relation_gets_the_parsers_triples(read):
    parsed = Derivation(kandidaten=(statement(MIRA),))

    result = await read(request(TEXT), parsed, objekte=[SISTER], aussagen=[JOB | {"beziehung": ""}])

    (candidate,) = result.kandidaten
    assert candidate.subjekt == my("Schwester", "hat_schwester", "Mira")
    assert candidate.tripel == parsed.kandidaten[0].tripel


async def test_an_invented_name_is_left_out(read):
    objekte = [SISTER, {"id": "t", "name": "Tom"}]

    result = await read(request("Meine Schwester war da."), objekte=objekte)

    assert [o.mention for o in result.objekte] == [my("Schwester", "hat_schwester")]


async def test_a_pronoun_keeps_the_binding_of_its_object(read):
    bound = Mention(name="Mira", entity_id=uuid4())
    asked = request("Wo wohnt sie?", objekte=(bound,))
    frage = {"art": "wert", "wer": "Mira", "beziehung": "wohnt_in"}

    result = await read(asked, objekte=[{"name": "Mira"}], fragen=[frage])

    assert result.fragen[0].subjekt == bound


async def test_a_placeholder_is_neither_stored_nor_ordered(read):
    age = JOB | {"beziehung": "Alter", "wert": "unbekannt"}

    result = await read(request(TEXT), objekte=[SISTER], aussagen=[age])

    assert result.kandidaten == ()
    assert [p.wert for p in result.objekte[0].eigenschaften] == [None]


async def test_the_parser_does_not_overrule_no_question(read):
    parsed = Derivation(fragen=(Question(art="auskunft", text="", subjekt=MIRA),))

    assert (await read(request("Wer ist Mira?"), parsed)).fragen == ()


async def test_an_answer_with_no_question_pending_is_ignored(read):
    assert (await read(request("ja"), antwort="ja")).antwort is None


def test_a_long_conversation_is_cut_so_that_prompt_and_answer_fit():
    long = "Das ist ein recht langer Satz über den Tag. " * 5
    exchanges = tuple(Exchange(turn=n, at=MARCH, text=f"{n} {long}", reply=long) for n in range(5))
    asked = request(long, exchanges=exchanges, frage=Frage(art="bestimmung", optionen=("Ada",)))

    system, user = messages(asked, 4096)

    assert estimate_tokens(system.content + user.content) + ANSWER_TOKENS <= 4096
    assert "Ada" in user.content and '"4 Das' in user.content and '"0 Das' not in user.content


def test_a_message_too_long_for_the_context_is_left_to_the_embedded_reader():
    with pytest.raises(ModelError, match="does not fit"):
        messages(request("Wort " * 1600), 4096)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Mira ist Hebamme.", False),
        ("Vergiss, dass Mira Hebamme ist.", True),
        ("mira ist hebamme. loesch das wieder", True),
        ("Mira ist Hebamme, aber das hab ich nie gesagt.", True),
    ],
)
async def test_the_model_can_have_her_forget_only_if_the_message_speaks_of_it(read, text, asked):
    aussage = {**JOB, "beleg": "Hebamme", "bitte": "vergessen"}

    result = await read(request(text), objekte=[SISTER], aussagen=[aussage], vergiss_das=True)

    assert result.vergiss_das is asked
    assert [c.bitte for c in result.kandidaten] == (["vergessen"] if asked else [])
