"""The gateway when storage is full, and when it gets more than it can serve."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import replace

import pytest

from novaberg_contracts import subjects
from novaberg_contracts.frames import SentenceFrame
from novaberg_contracts.gateway import Message
from novaberg_contracts.responder import Sentence
from novaberg_gateway.feed import BACKLOG
from novaberg_gateway.service import service
from novaberg_gateway.store import transcript
from tests.gateway.stage import Stage
from tests.support.mesh import eventually, running
from tests.support.web import served


@pytest.fixture
async def stage():
    async with running(service) as mesh, served(mesh.mesh) as web:
        yield Stage(mesh, web)


@asynccontextmanager
async def quota(client, room):
    stream = await client.jetstream.stream_info(subjects.STREAM)
    limited = replace(stream.config, max_bytes=stream.state.bytes + room)
    await client.jetstream.update_stream(limited)
    try:
        yield
    finally:
        await client.jetstream.update_stream(stream.config)


async def verdict(chat):
    while (frame := await chat.next())["type"] not in ("accepted", "error"):
        pass
    return frame


async def test_full_storage_refuses_for_good_and_loses_nothing_that_was_accepted(nova):
    async with served(nova.mesh) as web:
        name, token = await web.new_user()
        async with web.chat(token) as chat:
            async with quota(nova.mesh.client, room=3_000):
                verdicts = []
                for town in ("Gera", "Ulm", "Kiel", "Jena", "Bonn", "Trier", "Husum", "Celle"):
                    await chat.send(f"Ich wohne in {town}.", id=town)
                    verdicts.append(await verdict(chat))
                accepted = [frame["id"] for frame in verdicts if frame["type"] == "accepted"]
                await chat.send("noch einmal", id=accepted[-1])
                assert (await verdict(chat))["type"] == "accepted"
            await chat.send("Wo wohne ich?", id="danach")
            replies = [await chat.next("reply") for _ in range(len(accepted) + 1)]

    assert verdicts[-1]["code"] == "unavailable"
    assert "storage is full" in verdicts[-1]["message"]
    assert [reply["id"] for reply in replies] == [*accepted, "danach"]
    assert accepted[-1] in replies[-1]["text"]
    pair = (await nova.door.address(name, "nova")).pair
    assert len(await transcript.turns_after(nova.door.db, pair, 0, 100)) == len(replies)


async def test_a_flood_is_queued_in_the_database_up_to_a_bound_and_refused_beyond(stage):
    tuning = stage.door.gateway.tuning
    players = [await stage.player() for _ in range(tuning.turns_in_flight + 2)]
    each = 2 * tuning.waiting_per_pair

    async def flood(chat):
        for _ in range(each):
            await chat.send("Hallo")
        return Counter([(await verdict(chat)).get("code", "accepted") for _ in range(each)])

    async with AsyncExitStack() as stack:
        chats = [await stack.enter_async_context(stage.web.chat(p.token)) for p in players]
        verdicts = await asyncio.gather(*map(flood, chats))
    stored = [await transcript.turns_after(stage.door.db, p.address.pair, 0, 100) for p in players]

    for told, turns in zip(verdicts, stored, strict=True):
        assert told == {"accepted": len(turns), "busy": each - len(turns)}
        assert sum(not turn.admitted for turn in turns) <= tuning.waiting_per_pair
    assert sum(bool(turns[0].admitted) for turns in stored) == tuning.turns_in_flight


async def test_a_listener_that_stalls_misses_sentences_but_no_reply(stage):
    player, client = await stage.player(), stage.mesh.client
    subject, heard = subjects.sentences(player.address.pair), []
    sentence = Sentence(turn=1, attempt="a", text="Also.").model_dump_json().encode()

    async def hear(message):
        heard.append(message)

    async def all_heard():
        return len(heard) == 10 * BACKLOG

    async with stage.door.feed(player.address) as feed, client.listening(subject, hear):
        await stage.door.send(player.address, Message(id="1", text="Hallo"))
        for _ in range(10 * BACKLOG):
            await client.send(subject, sentence)
        await eventually(all_heard)
        await player.answer("Da bin ich.")
        async with aclosing(feed.frames()) as frames:
            while isinstance(frame := await anext(frames), SentenceFrame):
                pass
            backlog = feed._news.qsize()

    assert frame.text == "Da bin ich."
    assert 0 < backlog <= BACKLOG
