import asyncio
import contextlib
import random

import pytest
import sqlalchemy as sa

from novaberg_contracts import Envelope, subjects
from novaberg_contracts.mesh import DeadLettered, Late
from novaberg_mesh import Processor, Unavailable
from tests.mesh.tally import Added, Asked, ReadTotal, Refused, pause, service, stored
from tests.support.mesh import PATIENCE, eventually, running_on


async def test_a_duplicate_has_one_effect(mesh):
    talk = mesh.pair()
    asked = await talk.send(Asked(amount=3))
    await talk.deliver(asked)
    await talk.send(Asked(amount=4))

    assert [(await talk.next(Added)).total for _ in range(2)] == [3, 7]
    assert await stored(mesh.db(service), talk.pair) == [3, 4]


async def test_an_event_names_its_pair_turn_time_and_cause(mesh):
    talk = mesh.pair()
    asked = await talk.send(Asked(amount=1), turn=7)

    added = await talk.next_envelope(Added)

    assert (added.pair, added.turn, added.at, added.cause) == (talk.pair, 7, asked.at, asked.id)


async def test_a_crash_between_commit_and_publish_loses_nothing(bare_servers, monkeypatch):
    async def crash(*_):
        raise Unavailable("crashed")

    async with running_on(bare_servers, service):
        pass
    async with running_on(bare_servers) as crashing:
        talk = crashing.pair()
        monkeypatch.setattr(crashing.client, "append", crash)
        for amount in (5, 6):
            with pytest.raises(Unavailable):
                await crashing.mesh.processor(service).receive(talk.envelope(Asked(amount=amount)))

    async with running_on(bare_servers, service) as restarted:
        talk = restarted.pair(talk.pair)
        assert [(await talk.next(Added)).amount for _ in range(2)] == [5, 6]
        assert await stored(restarted.db(service), talk.pair) == [5, 6]


async def test_a_poison_event_blocks_nobody(mesh, capsys):
    talk, other = mesh.pair(), mesh.pair()
    poison = await talk.send(Asked(amount=4711, how="poison"))
    await other.send(Asked(amount=1))

    dead = await talk.next(DeadLettered)
    await talk.send(Asked(amount=2))

    assert dead.input_id == poison.id
    assert (await other.next(Added)).total == 1
    assert (await talk.next(Added)).total == 2
    logs = capsys.readouterr().err
    assert "dead letter" in logs
    assert "secret" not in logs + dead.error


async def test_an_unreadable_event_becomes_a_dead_letter(mesh):
    talk = mesh.pair()
    await mesh.client.append(subjects.event(talk.pair, Asked.event_type), talk.pair, b"{broken")

    async def letters():
        query = sa.text("SELECT turn FROM mesh_dead_letters WHERE pair = :pair")
        return (await mesh.db(service).execute(query, {"pair": talk.pair})).scalars().all()

    assert await eventually(letters) == [None]
    assert (await mesh.client.replicas("tally", patience=1))[0].dead_letters >= 1


async def test_an_input_from_an_older_turn_is_only_late(mesh):
    talk = mesh.pair()
    await talk.send(Asked(amount=1), turn=2)
    await talk.next(Added)

    old = await talk.send(Asked(amount=50), turn=1)

    assert (await talk.next(Late)).input_id == old.id
    assert (await talk.ask(ReadTotal())).total == 1


async def test_a_paused_replica_decides_again(mesh):
    talk = mesh.pair()
    replica = Processor(service, mesh.settings, mesh.client, None)
    gate = pause(talk.pair)
    paused = asyncio.create_task(replica.receive(talk.envelope(Asked(amount=10, how="paused"))))
    await gate.wait()
    await talk.send(Asked(amount=1))
    await talk.next(Added)

    await gate.wait()
    await paused
    await replica.database.close()

    assert (await talk.next(Added)).total == 11
    assert await stored(mesh.db(service), talk.pair) == [1, 10]


async def test_a_write_that_fails_its_read_back_is_undone_alone(mesh):
    talk = mesh.pair()
    await talk.send(Asked(amount=99, how="verified"))
    await talk.next(Refused)

    assert [e.data.amount for e in talk.log if isinstance(e.data, Added)] == [1, 2]
    assert await stored(mesh.db(service), talk.pair) == [1, 2]
    assert (await talk.ask(ReadTotal())).total == 3


async def test_requests_are_recorded_with_their_answers(mesh):
    talk = mesh.pair()
    await talk.send(Asked(amount=4, how="read"))

    calls = (await talk.next_envelope(Added)).trace.calls

    assert [(c.name, c.answer, c.engine) for c in calls] == [
        ("test.total", {"total": 0}, None),
        ("double", {"total": 8}, "embedded"),
    ]


async def test_a_service_that_is_not_running_is_unavailable(bare_servers):
    async with running_on(bare_servers) as mesh:
        assert not await mesh.client.is_ready("tally")
        with pytest.raises(Unavailable, match=r"test\.total"):
            await mesh.pair().ask(ReadTotal())


async def test_replicas_that_take_turns_lose_no_update_and_repeat_none(mesh):
    talk = mesh.pair()
    replicas = [Processor(service, mesh.settings, mesh.client, None) for _ in range(2)]
    inputs = [talk.envelope(Asked(amount=1), turn=1 + n // 3) for n in range(12)]
    chance = random.Random(1)
    for number, envelope in enumerate(inputs):
        for delivered in (envelope, chance.choice(inputs[: number + 1])):
            await replicas[chance.random() < 0.25].receive(delivered)
    for replica in replicas:
        await replica.database.close()

    assert [(await talk.next(Added)).total for _ in inputs] == list(range(1, 13))
    assert len(await stored(mesh.db(service), talk.pair)) == 12


async def test_an_event_of_a_newer_release_waits_for_a_replica_that_knows_it(mesh, monkeypatch):
    talk = mesh.pair()
    await talk.deliver(talk.envelope(Asked(amount=8)).model_copy(update={"version": 2}))
    consumer = subjects.consumer("tally", Asked.event_type)

    async def was_put_back():
        info = await mesh.client.jetstream.consumer_info(subjects.STREAM, consumer)
        return info.num_redelivered

    await eventually(was_put_back)
    monkeypatch.setattr(Asked, "event_version", 2)

    assert (await talk.next(Added)).amount == 8


def test_an_older_version_of_an_event_is_upcast(mesh, monkeypatch):
    old = mesh.pair().envelope(Asked(amount=8)).encode()
    monkeypatch.setattr(Asked, "event_version", 2)
    monkeypatch.setattr(Asked, "upcast", lambda data, _: {"amount": 10 * data["amount"]})

    assert Envelope.decode(old).data == Asked(amount=80)


async def test_a_service_stops_although_a_task_has_swallowed_its_cancellation(
    bare_servers, monkeypatch
):
    started, ended = asyncio.Event(), []

    async def stubborn(_):
        started.set()
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    monkeypatch.setattr(service, "tasks", [stubborn])
    async with asyncio.timeout(PATIENCE), running_on(bare_servers, service):
        await started.wait()

    assert ended
