import asyncio
import socket
import threading
import traceback
from contextlib import aclosing

import pytest
from pydantic import BaseModel, ValidationError

from novaberg_models.chat import (
    ChatMessage,
    ModelAnswerBroken,
    ModelClient,
    ModelSettings,
    ModelUnreachable,
)
from tests.support.model_server import ModelServer, Reply

PRIVATE = "Meine Tante hat Rheuma"
MESSAGES = [ChatMessage("user", PRIVATE)]
GOOD = '{"emotion": "wut", "arousal": 0.8}'


class Mood(BaseModel):
    emotion: str
    arousal: float = 0.5


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
async def client(server):
    async with aclosing(ModelClient(server.settings())) as client:
        # The first answer is held back whole, until it is known not to begin with thoughts.
        await client.check()
        server.reset()
        yield client


def ask(client, **options):
    return client.ask(MESSAGES, Mood, temperature=0.05, max_tokens=50, **options)


def stream(client):
    return client.stream(MESSAGES, temperature=0.7, max_tokens=50)


async def heard(client):
    return "".join([piece async for piece in stream(client)])


async def test_a_request_carries_its_limits_and_a_schema_that_requires_every_field(server, client):
    server.script(GOOD, schema=Mood)

    assert await ask(client) == Mood(emotion="wut", arousal=0.8)

    [request] = server.requests
    assert request.messages == [{"role": "user", "content": PRIVATE}]
    assert (request.body["temperature"], request.body["max_tokens"]) == (0.05, 50)
    schema = request.body["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["emotion", "arousal"]
    assert "authorization" not in request.headers


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
async def test_the_url_works_however_it_ends(server, path):
    async with aclosing(ModelClient(server.settings(url=server.url + path))) as client:
        await client.check()

    assert server.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize("url", ["", "localhost:11434", "ftp://localhost", "http://localhost:x"])
def test_a_url_that_is_none_is_refused_with_an_example(url):
    with pytest.raises(ValidationError, match="must look like http://"):
        ModelSettings(url=url, model="m")


async def test_the_key_is_sent_and_never_shown(server):
    async with aclosing(ModelClient(server.settings(api_key="sesam"))) as client:
        await client.check()

    assert server.requests[0].headers["authorization"] == "Bearer sesam"
    assert "sesam" not in repr(client.settings)


async def test_a_proxy_in_the_environment_sees_nothing(server, monkeypatch):
    with ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        async with aclosing(ModelClient(server.settings())) as client:
            await client.check()

    assert (len(server.requests), proxy.requests) == (1, [])


@pytest.mark.parametrize(
    "text", [f"<think>{{hm}}</think>\n{GOOD}", f"hm</think>{GOOD}", f"```json\n{GOOD}\n```"]
)
async def test_thinking_and_fences_around_the_json_are_ignored(server, client, text):
    server.script(text)

    assert (await ask(client)).emotion == "wut"


async def test_a_think_tag_inside_the_json_is_text(server, client):
    server.script({"emotion": "a</think>b"})

    assert (await ask(client)).emotion == "a</think>b"


BROKEN = {
    "json_invalid": Reply(f'{{"emotion": "{PRIVATE}'),
    "arousal: float_parsing": Reply(f'{{"emotion": "wut", "arousal": "{PRIVATE}"}}'),
    "empty": Reply("<think>hm</think> "),
    "cut off": Reply(GOOD, finish_reason="length"),
    "no chat completion": Reply(body=b"<html>It works!</html>"),
    "holds no answer": Reply(body=b'{"choices": []}'),
}


@pytest.mark.parametrize("cause", BROKEN)
async def test_a_broken_answer_is_asked_for_again(server, client, cause):
    server.script(BROKEN[cause], GOOD)

    assert (await ask(client)).emotion == "wut"
    first, second = server.requests
    assert second.body["temperature"] > first.body["temperature"]


@pytest.mark.parametrize("cause", BROKEN)
async def test_a_second_broken_answer_fails_with_its_cause_and_no_private_text(
    server, client, cause
):
    server.always(BROKEN[cause])

    with pytest.raises(ModelAnswerBroken, match=cause) as failure:
        await ask(client)

    assert len(server.requests) == 2
    assert PRIVATE not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("call", [ask, heard, ModelClient.check])
@pytest.mark.parametrize(("status", "advice"), [(401, "API key"), (404, "pull"), (503, "log")])
async def test_an_http_error_names_the_way_out(server, client, call, status, advice):
    server.always(Reply(status=status))

    with pytest.raises(ModelUnreachable, match=f"HTTP {status}.*{advice}") as failure:
        await call(client)

    assert PRIVATE not in str(failure.value)


async def test_a_server_that_is_down_is_named_without_its_password():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        settings = ModelSettings(url=f"http://me:sesam@{address}", model="m")
        async with aclosing(ModelClient(settings)) as client:
            with pytest.raises(ModelUnreachable, match=f"at {address} cannot be reached"):
                await client.check()


async def test_the_timeout_covers_both_attempts_together(server):
    server.script(Reply("{", delay=0.3), Reply(GOOD, delay=0.3))

    async with aclosing(ModelClient(server.settings(timeout=0.5))) as client:
        with pytest.raises(ModelUnreachable, match=r"within 0\.5 s"):
            await ask(client)


async def test_pings_do_not_keep_a_stream_alive_past_the_timeout(server):
    server.script(Reply(chunks=[b": ping\n\n", 0.05] * 40 + ["Endlich."]))

    async with aclosing(ModelClient(server.settings(timeout=0.3))) as client:
        with pytest.raises(ModelUnreachable, match="did not finish"):
            await heard(client)


async def test_text_arrives_before_the_answer_is_finished(server, client):
    go_on = threading.Event()
    server.script(Reply(chunks=["Erst", go_on, " dann."]))

    pieces = stream(client)
    assert await anext(pieces) == "Erst"
    go_on.set()
    assert [piece async for piece in pieces] == [" dann."]


async def test_a_stream_yields_only_what_is_meant_for_the_user(server, client):
    chunks = [
        b": ping\r\n\r\n",
        b'data: {"choices": [{"delta": {"reasoning_content": "hm", "content": null}}]}\n\n',
        *["<th", "ink>geheim</thi", "nk>\n\nHallo\u2028"],
        b'data:{"choices": [{"delta": {"content": "sch\xc3',
        0.02,
        b'\xb6n"}}]}\r\n\r\n',
        b'data: {"choices": [], "usage": {}}\n\n',
        " <",
    ]
    server.script(Reply(chunks=chunks))

    assert await heard(client) == "Hallo\u2028schön <"


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (Reply("Also", ending="error"), ModelUnreachable),
        (Reply("Also", ending="drop"), ModelUnreachable),
        (Reply("Also", ending="eof"), ModelUnreachable),
        (Reply(chunks=["Also", b'error: {"code": 500}\n\n']), ModelUnreachable),
        (Reply(chunks=["Also", b"data: {oops\n\n"]), ModelAnswerBroken),
        (Reply("Also", finish_reason="length"), ModelAnswerBroken),
    ],
)
async def test_a_failure_in_mid_stream_comes_after_the_text_before_it(server, client, reply, error):
    server.script(reply)

    pieces = stream(client)
    assert await anext(pieces) == "Also"
    with pytest.raises(error):
        await anext(pieces)


@pytest.mark.parametrize("text", ["", " \n", "<think>nur Gedanken"])
async def test_a_stream_without_visible_text_is_a_failure(server, client, text):
    server.script(text)

    with pytest.raises(ModelAnswerBroken, match="empty"):
        await heard(client)


async def test_the_status_follows_the_latest_call(server, client):
    checked = client.status.last_success
    server.script(Reply(status=500), GOOD)

    with pytest.raises(ModelUnreachable):
        await ask(client)
    assert client.status.failing
    assert client.status.last_success == checked

    await ask(client)
    assert not client.status.failing
    assert "HTTP 500" in client.status.last_error
    assert client.status.last_success >= client.status.last_failure


async def test_a_server_that_hangs_counts_as_silent_until_it_answers(server, client):
    server.script(Reply(GOOD, delay=(released := threading.Event())))
    asking = asyncio.create_task(ask(client))
    await asyncio.sleep(0.01)
    assert client.silent_seconds > 0

    released.set()
    await asking
    assert client.silent_seconds == 0
