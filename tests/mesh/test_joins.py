from datetime import UTC, datetime, timedelta

import time_machine

from novaberg_contracts.mesh import DeadLettered, Late
from novaberg_mesh.storage import ledger
from tests.mesh.tally import Added, Asked, Left, Met, Right, service
from tests.support.mesh import eventually, running_on


async def test_a_join_runs_once_all_its_events_have_come(mesh):
    talk = mesh.pair()
    parts = [await talk.send(Right()), await talk.send(Left())]

    met = await talk.next_envelope(Met)

    assert met.data.missing == ()
    assert set(met.trace.inputs) == {part.id for part in parts}


async def test_at_the_deadline_a_join_names_what_is_missing_and_that_is_then_late(mesh):
    talk = mesh.pair()
    await talk.send(Left())
    assert (await talk.next(Met)).missing == ("test.right",)

    right = await talk.send(Right())

    assert (await talk.next(Late)).input_id == right.id
    assert (await talk.next(Added)).amount == 100


async def test_an_expected_join_runs_even_if_nothing_comes(mesh):
    talk = mesh.pair()
    await talk.send(Asked(amount=1, how="expect"))

    assert (await talk.next(Met)).missing == ("test.left", "test.right")


async def test_a_deadline_from_a_clock_that_ran_ahead_still_comes(mesh):
    talk = mesh.pair()
    with time_machine.travel(datetime.now(UTC) + timedelta(days=365)):
        await mesh.mesh.processor(service).receive(talk.envelope(Left()))

    assert (await talk.next(Met)).missing == ("test.right",)


async def test_a_join_survives_a_restart(bare_servers):
    async with running_on(bare_servers, service) as mesh:
        talk = mesh.pair()
        left = await talk.send(Left())

        async def is_waiting():
            return (await ledger.load(mesh.db(service), talk.pair, left)).seen

        await eventually(is_waiting)
    async with running_on(bare_servers) as mesh:
        await mesh.pair(talk.pair).send(Right())

    async with running_on(bare_servers, service) as mesh:
        assert (await mesh.pair(talk.pair).next(Met)).missing == ()


async def test_a_join_that_fails_on_its_events_runs_without_them(mesh):
    talk = mesh.pair()
    await talk.send(Left(poison=True))
    await talk.send(Right())

    await talk.next(DeadLettered)

    assert (await talk.next(Met)).missing == ("test.left", "test.right")


async def test_an_event_still_counts_as_late_when_a_newer_turn_overtakes_its_join(mesh):
    talk = mesh.pair()
    waiting, newer = talk.envelope(Right(), turn=1), talk.envelope(Asked(amount=1), turn=2)

    for envelope in (waiting, newer):
        await mesh.mesh.processor(service).receive(envelope)

    assert (await talk.next(Late)).input_id == waiting.id
    assert [(await talk.next(Added)).amount for _ in range(2)] == [100, 1]
