import json

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from novaberg_contracts import subjects
from novaberg_contracts.responder import Sentence
from novaberg_gateway.domain.closing import WITHHELD
from novaberg_gateway.domain.rate import RateLimit
from novaberg_gateway.domain.refusal import Refused


async def test_a_message_is_accepted_streamed_answered_and_settled(stage):
    player = await stage.player()
    async with stage.web.chat(player.token) as chat:
        await chat.send("Hallo", id="a", zone="europe/vienna")
        assert await chat.next() == {"type": "accepted", "id": "a", "turn": 1}
        assert (await player.admitted()).zone == "Europe/Vienna"
        for attempt, text in [("x", "Hi."), ("y", "Anderer Versuch."), ("x", "Na?")]:
            sentence = Sentence(turn=1, attempt=attempt, text=text).model_dump_json().encode()
            await stage.mesh.client.send(subjects.sentences(player.address.pair), sentence)
        assert [(await chat.next())["text"] for _ in range(2)] == ["Hi.", "Na?"]
        await player.finish("Hi. Na?")

        reply, settled = await chat.next(), await chat.next()

    assert reply == {"type": "reply", "turn": 1, "id": "a", "text": "Hi. Na?", "frage": None}
    assert (settled["type"], settled["report"]["reply"]) == ("settled", "Hi. Na?")
    assert settled["report"]["facts"] is None
    assert "fakten" in settled["failed"]


async def test_the_same_id_starts_no_second_turn(stage):
    player = await stage.player()
    async with stage.web.chat(player.token) as chat:
        for message_id in ("a", "a", "b"):
            await chat.send("Hallo", id=message_id)
        assert [(await chat.next("accepted"))["turn"] for _ in range(3)] == [1, 1, 2]
    await player.answer()
    await player.answer()


async def test_missed_replies_come_first_and_only_to_their_own_user(stage):
    player, stranger = await stage.player(), await stage.player()
    async with stage.web.chat(stranger.token, "after=0") as other:
        async with stage.web.chat(player.token) as chat:
            for text in ("eins", "zwei", "drei"):
                await chat.send(text)
                await chat.next("accepted")
        for reply in ("A", "B", "C"):
            await player.answer(reply, withheld=(2,) if reply == "C" else ())

        async with stage.web.chat(player.token, "after=1") as chat:
            assert [(await chat.next())["text"] for _ in range(2)] == [WITHHELD, "C"]
        await other.send("")
        assert (await other.next())["type"] == "error"


@pytest.mark.parametrize(
    ("frame", "code", "message_id", "cause"),
    [
        ("{nicht json", "bad_request", None, "Invalid JSON"),
        ("[]", "bad_request", None, "object"),
        ({"type": "ping", "id": "1"}, "bad_request", "1", "type"),
        ({"type": "message", "text": "Hallo"}, "bad_request", None, "id"),
        ({"type": "message", "id": "1", "text": " \n"}, "bad_request", "1", "empty"),
        ({"type": "message", "id": "1", "text": "a\x00"}, "bad_request", "1", "not text"),
        ({"type": "message", "id": "1", "text": "a" * 8001}, "too_long", "1", "8,000"),
        ({"type": "message", "id": "1", "text": "a", "zone": "Mond"}, "bad_request", "1", "zone"),
    ],
)
async def test_a_bad_frame_names_its_cause_and_the_connection_stays_open(
    stage, frame, code, message_id, cause
):
    player = await stage.player()
    async with stage.web.chat(player.token) as chat:
        await chat.socket.send(frame if isinstance(frame, str) else json.dumps(frame))
        error = await chat.next()
        await chat.send("Hallo")

        assert (error["type"], error["code"], error["id"]) == ("error", code, message_id)
        assert cause in error["message"]
        assert (await chat.next())["turn"] == 1
    await player.answer()


async def test_a_frame_over_a_mebibyte_is_refused_unread(stage):
    async with stage.web.chat((await stage.player()).token) as chat:
        with pytest.raises(ConnectionClosedError, match="1009"):
            await chat.send("a" * (1 << 20))
            await chat.next()


async def test_more_than_twenty_waiting_messages_are_refused(stage):
    player = await stage.player()
    async with stage.web.chat(player.token) as chat:
        await chat.send("offen")
        await player.admitted()
        for _ in range(21):
            await chat.send("wartet")
        frames = [await chat.next() for _ in range(22)]

    assert [frame.get("code") for frame in frames] == [None] * 21 + ["busy"]


def test_the_rate_limit_slides_and_is_per_user():
    rate = RateLimit(per_minute=2)
    rate.count("a", 0)
    rate.count("a", 30)
    rate.count("b", 31)
    with pytest.raises(Refused, match="more than 2"):
        rate.count("a", 59)
    rate.count("a", 60)


@pytest.mark.parametrize(
    ("token", "query", "options", "status"),
    [
        (None, "", {}, 401),
        ("nb_falsch", "", {}, 401),
        ("own", "character=niemand", {}, 404),
        ("own", "", {"origin": "https://example.org"}, 403),
    ],
)
async def test_a_connection_is_refused_with_its_cause(stage, token, query, options, status):
    token = (await stage.player()).token if token == "own" else token
    with pytest.raises(InvalidStatus) as refusal:
        async with stage.web.chat(token, query, **options):
            pass

    assert refusal.value.response.status_code == status
    assert json.loads(bytes(refusal.value.response.body))["message"]


async def test_revoking_a_token_ends_its_open_connection(stage):
    player = await stage.player()
    async with stage.web.chat(player.token) as chat:
        assert await stage.door.accounts.revoke(player.address.user) == 1
        await chat.send("Hallo")

        assert (await chat.next())["code"] == "unauthorized"
        with pytest.raises(ConnectionClosedError):
            await chat.next()


async def test_health_is_503_while_a_service_is_missing(stage):
    async with stage.web.http() as http:
        assert (await http.get("/health")).status_code == 503
