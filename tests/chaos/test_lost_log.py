"""The whole mesh after a power cut has taken the end of its log."""

import sqlalchemy as sa

from novaberg.history.upkeep import rebuild_all
from novaberg.local.servers import started_servers
from novaberg.session import load_services
from novaberg_contracts.services import SERVICES
from novaberg_gateway.door import Door
from novaberg_gateway.store import transcript
from tests.history.lives import live, log_of
from tests.support.mesh import running_on
from tests.support.nova import Nova
from tests.support.power import cut_to, synced_sizes

LAST_MINUTES = ["Ich wohne jetzt in Kiel.", "Trag morgen um 9 Uhr Friseur ein."]


async def test_the_log_is_restored_and_without_copies_a_rebuild_drops_nothing_unasked(tmp_path):
    with started_servers(tmp_path) as servers:
        async with running_on(servers, *load_services(SERVICES)) as harness:
            talk = await live(Nova(harness.mesh).conversation("ida"), ["Ich wohne in Ulm."])
            pair, synced = (await talk.address()).pair, synced_sizes(tmp_path)
            await live(talk, LAST_MINUTES)
            acknowledged = await log_of(Nova(harness.mesh), pair)
    cut_to(tmp_path, synced)

    with started_servers(tmp_path) as servers:
        async with running_on(servers, *load_services(SERVICES)) as harness:
            nova = Nova(harness.mesh)
            restored = await log_of(nova, pair)
            report = await nova.conversation("ida").say("Wo wohne ich?", at=talk.at)
            checked = await rebuild_all(nova.door, check=True)
        async with running_on(servers) as harness:
            for name in SERVICES:
                await Door(harness.mesh).db.execute(sa.text(f"DELETE FROM {name}.mesh_outbox"))

    place = {envelope.id: number for number, envelope in enumerate(restored)}
    assert all(envelope in restored for envelope in acknowledged)
    assert all(place[e.cause] < place[e.id] for e in restored if e.cause)
    assert ("Kiel" in report.reply, report.failed) == (True, ())
    assert not any(each.differences for each in checked)

    cut_to(tmp_path, synced)
    with started_servers(tmp_path) as servers:
        async with running_on(servers) as harness:
            door, turns = Door(harness.mesh), []
            for drop in (False, True):
                results = await rebuild_all(door, check=False, drop=drop)
                turns.append(len(await transcript.turns_after(door.db, pair, 0, 9)))

    assert turns == [4, 1]
    assert {each.service: each.dropped for each in results}["gateway"]["turns"] == 3
