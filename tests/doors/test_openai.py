import openai
import pytest

from novaberg_gateway.openai_api.routes import remainder
from novaberg_gateway.store import transcript
from tests.support.mesh import eventually


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


class Chat:
    """Resends its whole history, as clients do."""

    def __init__(self, web, name, token):
        self.web, self.name, self.history = web, name, []
        self.client = openai.AsyncOpenAI(
            base_url=f"{web.url}/v1",
            api_key=token,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(trust_env=False),
        )

    async def complete(self, messages, stream=False, model="nova"):
        create = self.client.chat.completions.create
        if not stream:
            return (await create(model=model, messages=messages)).choices[0].message.content
        chunks = [
            chunk async for chunk in await create(model=model, messages=messages, stream=True)
        ]
        assert chunks[-1].choices[0].finish_reason == "stop"
        return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)

    async def say(self, content, stream=False):
        reply = await self.complete([*self.history, user(content)], stream)
        self.history += [user(content), assistant(reply)]
        return reply

    async def turns(self):
        address = await self.web.door.address(self.name, "nova")
        return await transcript.turns_after(self.web.door.db, address.pair, 0, 100)

    async def said(self):
        return [turn.text for turn in await self.turns()]


@pytest.fixture
async def chat(web):
    chat = Chat(web, *await web.new_user())
    async with chat.client:
        yield chat


@pytest.mark.parametrize("stream", [False, True])
async def test_the_official_client_holds_a_conversation(chat, stream):
    await chat.say("Mein Bruder Jost wohnt in Lübeck.", stream)
    reply = await chat.say([{"type": "text", "text": "Wo wohnt Jost?"}], stream)

    assert "Lübeck" in reply
    assert await chat.said() == ["Mein Bruder Jost wohnt in Lübeck.", "Wo wohnt Jost?"]
    assert [turn.reply for turn in await chat.turns()] == [m["content"] for m in chat.history[1::2]]


async def test_a_resent_history_teaches_another_user_nothing(chat, web):
    await chat.say("Mein Bruder Jost wohnt in Lübeck.")
    other = Chat(web, *await web.new_user())
    other.history = chat.history

    async with other.client:
        assert "Lübeck" not in await other.say("Wo wohnt Jost?")


async def test_the_models_are_the_characters(chat):
    assert [model.id async for model in chat.client.models.list()] == ["nova"]


async def test_regenerating_gives_the_stored_reply_and_no_new_turn(chat):
    first = await chat.say("Hallo")
    assert await chat.complete(chat.history[:1]) == first
    second = await chat.say("Ich wohne in Kassel.")
    await chat.say("Wie geht es dir?")

    assert await chat.complete(chat.history[:3], stream=True) == second
    assert await chat.complete(chat.history) == ""
    assert len(await chat.said()) == 3


async def test_the_same_words_count_again_later_or_in_a_new_chat(chat):
    for text in ("Hallo", "Danke", "Danke"):
        await chat.say(text)

    await chat.complete(chat.history[:1])
    await chat.complete(chat.history[:3])

    assert await chat.said() == ["Hallo", "Danke", "Danke", "Hallo", "Danke"]


async def test_a_clients_own_requests_are_answered_or_refused_and_never_stored(chat):
    quoted = "<chat_history>\nUSER: Ich wohne in Kassel.\nASSISTANT: Schön.\n</chat_history>"
    earlier = [user("Ich wohne in Kassel."), assistant("Schön.")]

    async def task(key):
        return await chat.complete([user(f'### Task:\nJSON format: {{ "{key}": … }}\n{quoted}')])

    assert await task("title") == '{"title": "Ich wohne in Kassel."}'
    assert await task("tags") == '{"tags": []}'
    assert await task("follow_ups") == '{"follow_ups": []}'
    tools = [{"role": "system", "content": "Available Tools: []"}, user("Query: Hallo")]
    assert await chat.complete(tools) == '{"tool_calls": []}'
    for messages in (
        [user(f"Fasse zusammen:\n{quoted}")],
        [
            *earlier,
            {"role": "system", "content": "[Write your next reply from the point of view of"},
        ],
        [*earlier, {"role": "system", "content": "In the next response I want you to list"}],
        [{"role": "system", "content": "Sei nett."}, user("[Start a new Chat]")],
    ):
        with pytest.raises(openai.BadRequestError):
            await chat.complete(messages)
    assert await chat.said() == []


async def test_what_a_client_wraps_around_a_message_is_not_the_users(chat):
    await chat.say("### Task:\nRespond.\n<context>Ich heiße Bert.</context>\n\nWas steht da?")
    await chat.say("[Start a new Chat]\n\n[lacht] Guten Abend")

    assert await chat.said() == ["Was steht da?", "[lacht] Guten Abend"]


async def test_a_photo_and_its_markup_are_ignored_however_often_they_come(chat):
    markup = '<attached_files>\n<file type="image" url="7f" name="a.jpg"/>\n</attached_files>\n\n'
    photo = {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64," + "A" * 5_000_000}}

    await chat.say([{"type": "text", "text": markup}, {"type": "text", "text": "Schau"}, photo])
    await chat.say(f"{markup}Und das?")

    assert await chat.said() == ["Schau", "Und das?"]


async def test_the_menu_for_regenerating_gets_the_same_reply_and_is_not_stored(chat):
    reply = await chat.say("Ich wohne in Kassel.")

    assert await chat.complete([*chat.history, user("Kürzer")]) == reply
    assert await chat.complete([chat.history[0], user("Add Details")]) == reply
    assert await chat.said() == ["Ich wohne in Kassel."]


async def test_a_client_that_hangs_up_in_mid_stream_loses_no_turn(chat):
    messages = [user("Ich wohne in Kassel.")]
    stream = await chat.client.chat.completions.create(model="nova", messages=messages, stream=True)
    await anext(stream)
    await stream.close()

    async def settled():
        return all(turn.settled for turn in await chat.turns())

    await eventually(settled)
    facts = (await chat.web.door.holdings(chat.name, "nova")).facts
    assert ("wohnt_in", "Kassel") in [(fact.beziehung, fact.objekt) for fact in facts]


@pytest.mark.parametrize(
    ("messages", "model", "status", "code"),
    [
        ([user("Hallo")], "gpt-4", 404, "model_not_found"),
        ([user("x" * 8001)], "nova", 413, "too_long"),
        ([user("x" * (1 << 20))], "nova", 413, "too_long"),
        ([user("Hallo"), assistant("Hallo!"), user(" ")], "nova", 400, "bad_request"),
        ([user(5)], "nova", 400, "bad_request"),
        ([], "nova", 400, "bad_request"),
    ],
    ids=["model", "long", "huge", "empty", "number", "none"],
)
async def test_errors_have_the_protocols_shape(chat, messages, model, status, code):
    with pytest.raises(openai.APIStatusError) as raised:
        await chat.complete(messages, stream=True, model=model)

    assert (raised.value.status_code, raised.value.code) == (status, code)
    assert await chat.said() == []


async def test_a_wrong_key_is_an_authentication_error(chat):
    with pytest.raises(openai.AuthenticationError) as raised:
        await chat.client.with_options(api_key="nb_wrong").models.list()

    assert raised.value.code == "invalid_api_key"


def test_a_stream_ends_with_what_the_stored_reply_adds():
    assert remainder("Gut. Und du? Ja.", ["Gut.", "Und du?"]) == " Ja."
    assert remainder("Das ging schief.", ["Gut."]) == "\n\nDas ging schief."
