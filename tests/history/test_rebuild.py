import asyncio
from datetime import timedelta

import pytest
import sqlalchemy as sa

from novaberg.history.upkeep import rebuild_all
from novaberg.session import load_services
from novaberg_contracts.fakten import ListFacts
from novaberg_contracts.gateway import Message
from novaberg_gateway.store import transcript
from novaberg_gateway.store.holds import held
from novaberg_mesh.history.past import as_of
from tests.history.lives import log_of
from tests.support.mesh import MARCH, PairDriver


async def differences(home, check):
    results = await rebuild_all(home.door, check=check)
    return {f"{each.service}.{table}" for each in results for table in each.differences}


async def test_a_rebuild_gives_the_same_rows_even_with_duplicates_in_the_log(home, anna):
    pair = (await anna.address()).pair
    for envelope in await log_of(home, pair):
        if envelope.turn <= 2:
            await PairDriver(home.mesh.client, pair).deliver(envelope)

    assert await differences(home, check=True) == set()


async def test_changes_behind_its_back_are_found_and_mended(home, anna):
    before = await anna.holdings()
    for statement in (
        "UPDATE gateway.turns SET text = 'anders' WHERE turn = 1",
        "DELETE FROM fakten.facts",
        "UPDATE ei_calc.mesh_pairs SET state = '{kaputt'",
    ):
        await home.door.db.execute(sa.text(statement))
    tampered = {"gateway.turns", "fakten.facts", "ei_calc.state"}

    assert await differences(home, check=True) == tampered
    assert await differences(home, check=False) == tampered
    assert await differences(home, check=True) == set()
    assert await anna.holdings() == before


async def test_a_held_pair_queues_its_messages_and_others_go_on(home):
    talk = home.conversation()
    address = await talk.address()
    async with held(home.door.gateway, [address.pair]):
        turn = await home.door.send(address, Message(id="1", text="Hallo"))
        await home.conversation().say("Hallo")
        assert (await transcript.turns_after(home.door.db, address.pair, 0, 1))[0].admitted is None

    assert (await home.door.settled(address, turn)).reply


async def test_a_conversation_during_a_rebuild_loses_nothing(home, anna):
    talk = home.conversation()
    await talk.say("Ich wohne in Gotha.")

    _, report = await asyncio.gather(
        differences(home, check=False), talk.say("Ich arbeite als Tischler.")
    )

    assert {"Gotha", "Tischler"} <= {fact.objekt for fact in report.facts}
    assert await differences(home, check=True) == set()


@pytest.mark.parametrize(
    ("seconds", "homes"), [(-1, set()), (30, {"Erfurt"}), (90, {"Erfurt", "Kiel"})]
)
async def test_the_past_knows_only_what_had_been_said(home, anna, seconds, homes):
    pair, at = (await anna.address()).pair, MARCH + timedelta(seconds=seconds)
    async with as_of(home.mesh, load_services(["fakten"]), pair, at) as past:
        facts = (await past.ask(pair, at, ListFacts())).facts

    assert {fact.objekt.name for fact in facts if fact.beziehung == "wohnt_in"} == homes
