"""What real model servers do differently, as their docs and source describe it."""

import asyncio
import json
import threading
from contextlib import aclosing

import pytest
from pydantic import BaseModel

from novaberg_models.chat import (
    ChatMessage,
    ModelAnswerBroken,
    ModelClient,
    ModelUnreachable,
    priority,
)
from novaberg_models.chat.protocol import response_format
from tests.support.mesh import eventually
from tests.support.model_server import TEXT, ModelServer, Reply

HELLO = [ChatMessage("user", "Hallo")]


class Part(BaseModel):
    name: str = ""


class Whole(BaseModel):
    parts: list[Part] = []


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
async def client(server):
    async with aclosing(ModelClient(server.settings())) as client:
        yield client


async def heard(client):
    return "".join([piece async for piece in client.stream(HELLO, temperature=0.5, max_tokens=50)])


def ask(client, **options):
    return client.ask(HELLO, Whole, temperature=0, max_tokens=50, **options)


def refusal(message):
    return Reply(status=400, body=json.dumps({"error": {"message": message}}).encode())


def reasoning_model(request):
    body = request.body
    if "chat_template_kwargs" in body:
        return refusal("Unknown parameter: 'chat_template_kwargs'.")
    if "max_tokens" in body:
        return refusal("'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    if "temperature" in body:
        return refusal("Unsupported value: 'temperature' does not support 0.5 with this model.")
    if body.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none'.")
    return "Hallo."


async def test_thinking_is_switched_off_in_both_ways(server, client):
    await client.check()

    body = server.requests[0].body
    assert body["reasoning_effort"] == "none"
    assert body["chat_template_kwargs"] == {"enable_thinking": False}


async def test_refused_parameters_are_replaced_once_and_for_all(server, client):
    server.always(reasoning_model)
    assert await heard(client) == "Hallo."
    server.requests.clear()

    assert await heard(client) == "Hallo."

    (request,) = server.requests
    assert request.body["reasoning_effort"] == "minimal"
    assert request.body["max_completion_tokens"] > 1000


async def test_a_refusal_for_another_reason_changes_no_later_request(server, client):
    server.always(refusal("The prompt is too long."))
    with pytest.raises(ModelUnreachable, match="HTTP 400"):
        await heard(client)
    server.always("Hallo.")

    await heard(client)

    assert server.requests[-1].body == server.requests[0].body


async def test_thoughts_stay_hidden_when_the_template_has_opened_the_block(server, client):
    server.always("Der Nutzer grüßt. Ich grüße zurück. </think> Hallo!")

    assert [await heard(client), await heard(client)] == ["Hallo!", "Hallo!"]


@pytest.mark.parametrize("text", ["", "Der Nutzer grüßt, also"])
async def test_the_check_fails_on_an_answer_that_is_cut_off(server, client, text):
    server.always(Reply(text, finish_reason="length"))

    with pytest.raises(ModelAnswerBroken, match="cut off"):
        await client.check()


async def test_json_among_the_thoughts_counts_if_the_text_is_empty(server, client):
    message = {"content": "", "reasoning_content": '{"parts": [{"name": "Rad"}]}'}
    server.script(Reply(body=json.dumps({"choices": [{"message": message}]}).encode()))

    assert await ask(client) == Whole(parts=[Part(name="Rad")])


def test_a_schema_is_valid_in_strict_mode():
    described = response_format(Whole)["json_schema"]
    schema = described["schema"]

    assert described["strict"] is True
    assert "default" not in json.dumps(schema)
    for each in (schema, schema["$defs"]["Part"]):
        assert (each["additionalProperties"], each["required"]) == (False, list(each["properties"]))


@pytest.mark.parametrize("wait", ["0", "Thu, 01 Jan 1970 00:00:00 GMT"])
async def test_a_busy_server_is_asked_again(server, client, wait):
    server.script(Reply(status=429, headers={"Retry-After": wait}), "Hallo.")

    assert await heard(client) == "Hallo."


async def test_a_long_pause_is_kept_without_making_the_user_wait(server, client):
    server.script(Reply(status=429, headers={"Retry-After": "600"}))

    for _ in range(2):
        with pytest.raises(ModelUnreachable, match="pause"):
            await heard(client)

    assert len(server.requests) == 1


async def test_a_background_call_yields_to_a_reply_and_is_made_anew(server, client, monkeypatch):
    monkeypatch.setattr(priority, "IDLE_SECONDS", 0)
    server.script(Reply("{}", delay=threading.Event()), {"parts": [{}]}, schema=Whole)
    server.script("Hallo.", schema=TEXT)
    background = asyncio.create_task(ask(client, background=True))

    async def has_begun():
        return server.requests

    await eventually(has_begun)
    await heard(client)

    assert await background == Whole(parts=[Part()])
    assert [request.schema for request in server.requests] == ["Whole", TEXT, "Whole"]
