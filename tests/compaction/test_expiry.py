"""Working events expire, and what happened stays."""

from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from novaberg.history import locks
from novaberg.history.archive import Archive
from novaberg.history.compacting import compact, expire
from novaberg.history.condensing import condense
from novaberg.history.erasing import erase_forgotten
from novaberg.history.processors import published
from novaberg.history.upkeep import erase_user, import_user
from novaberg_contracts.mesh import DeadLetter
from novaberg_contracts.sachlage import Situated
from novaberg_gateway.tracing import events_of_turn
from novaberg_mesh import Unavailable
from novaberg_mesh.history.compaction import Compaction, Mover
from novaberg_mesh.storage import dead_letters
from tests.compaction.checks import counted, differences, events_of
from tests.history.lives import ANNA, live
from tests.history.test_replay import MESSAGES, replayed
from tests.support.mesh import MARCH, PairDriver

END_LOCK_HOLDERS = sa.text("""
    SELECT pg_terminate_backend(pid, 5000) FROM pg_locks
    WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'
""")


def sources(told):
    ids = {key: [each["id"] for each in told[key]] for key in ("fakten", "gelernt", "erinnerungen")}
    bound = [thing["entity"]["id"] for thing in told["gebunden"]]
    orders = [(o["ausgang"], o["text"]) for o in told["auftraege"]]
    states = [fact["zustand"] for fact in told["fakten"]]
    return ids, bound, orders, states, told["user"], told["gruende"]


async def test_expired_turns_are_still_rebuilt_measured_explained_and_replayed(life, keeping):
    home, talk = life.nova, await live(life.talk, ANNA)
    before, held = await events_of(life), await life.holdings()
    turns = range(1, before[-1].turn + 1)
    told = [await life.get(f"turns/{turn}/trace") for turn in turns]
    feelings = (await replayed(home, talk, "ei_calc", "gate_tone_weight=0.2")).summary()
    assert (await compact(home.door)).removed == 0

    keeping(0)
    await compact(home.door)

    after = await events_of(life)
    assert all(event.archived and not event.trace for event in after)
    assert sum(len(e.encode()) for e in after) < sum(len(e.encode()) for e in before) / 3
    assert (await differences(home), await life.holdings()) == (set(), held)
    assert counted(after) == counted(before)
    retold = [await life.get(f"turns/{turn}/trace") for turn in turns]
    assert list(map(sources, retold)) == list(map(sources, told))
    assert not any(each["stages"] for each in retold)
    again = (await replayed(home, talk, "ei_calc", "gate_tone_weight=0.2")).summary()
    assert again["fields"]["ei_arousal"] == feelings["fields"]["ei_arousal"]
    for name, reread in (("ei_calc", False), ("perception", False), ("perception", True)):
        summary = (await replayed(home, talk, name, reread=reread)).summary()
        assert (summary["turns"], summary["fields"]) == (MESSAGES, {})


async def test_the_next_turn_and_its_replay_go_on_from_the_kept_state(life, keeping):
    await life.say("Meine Schwester Mira wohnt in Erfurt.", "Trag den Zahnarzt ein.")
    keeping(0)
    await compact(life.nova.door)

    report = await life.say("Morgen um 9.")

    assert [entry.titel for entry in report.timeline] == ["Zahnarzt"]
    for name in ("sachlage", "auftraege", "responder", "gedaechtnis", "gateway"):
        summary = (await replayed(life.nova, life.talk, name)).summary()
        assert (summary["turns"], summary["expired"], summary["fields"]) == (1, 2, {}), name
    assert await differences(life.nova) == set()


async def test_the_inboxes_are_pruned_and_an_old_input_still_counts_once(life, keeping):
    await life.say("Ich wohne in Suhl.", "Notiere: Rosen schneiden", "Danke!")
    pair, before = (await life.talk.address()).pair, await events_of(life)
    keeping(0)

    await compact(life.nova.door)

    inbox = sa.text("SELECT DISTINCT turn FROM sachlage.mesh_inbox WHERE pair = :pair")
    assert (await life.nova.door.db.execute(inbox, {"pair": pair})).scalars().all() == [3]
    order = next(event for event in before if event.type == "sachlage.orders_issued")
    await PairDriver(life.nova.mesh.client, pair).deliver(order)
    report = await life.say("Notiere: Hecke stutzen")
    assert len(report.notizen) == 2
    assert "mesh.late" not in {event.type for event in await events_of(life)}


async def test_the_turn_of_a_dead_letter_stays_whole_until_that_is_discarded(life, keeping):
    await life.say("Ich wohne in Suhl.", "Danke!")
    door, pair = life.nova.door, (await life.talk.address()).pair
    whole = await events_of_turn(door, pair, 1)
    letter = DeadLetter(id=whole[1].id, pair=pair, turn=1, type="x", error="x", buried=MARCH)
    await dead_letters.bury(door.db, letter)
    keeping(0)

    await compact(door)

    assert await events_of_turn(door, pair, 1) == whole
    assert not any(isinstance(e.data, Situated) for e in await events_of_turn(door, pair, 2))
    await door.db.execute(sa.text("DELETE FROM mesh_dead_letters"))
    await compact(door)
    assert all(event.archived for event in await events_of_turn(door, pair, 1))


async def test_an_export_with_expired_turns_moves_whole(life, keeping, exported):
    home, user = life.nova, life.talk.user
    await life.say("Meine Tante Ruth wohnt in Celle.")
    keeping(0)
    await compact(home.door)
    await life.say("Notiere: Rosen schneiden")
    before, archive = await events_of(life), Archive(await exported(home, user))
    await erase_user(home.door, user)

    assert await import_user(home.door, archive) == archive.size

    assert await events_of(life) == before
    await compact(home.door)
    assert await import_user(home.door, archive) == 0
    assert await differences(home) == set()
    assert "Celle" in (await life.say("Wo wohnt sie?")).reply


@pytest.mark.parametrize("fault", ["lock", "reading"])
async def test_a_compaction_that_loses_its_lock_or_an_event_changes_nothing(life, fault):
    await life.say("Ich wohne in Suhl.")
    door, before = life.nova.door, await events_of(life)
    mover = await Mover.of(await published(door.mesh), condense)

    with pytest.raises(Unavailable):
        async with locks.rewriting(door) as require_lock:
            compaction = await Compaction.begin(mover, before[0].pair, require_lock)
            if fault == "lock":
                await door.db.execute(END_LOCK_HOLDERS)
            else:
                compaction._recent.insert(3, compaction._recent[3])
            await compaction.expire(datetime.now(UTC))

    assert await events_of(life) == before


async def test_repeats_in_the_log_hide_no_later_event(life, keeping):
    await life.say("Ich wohne in Suhl.", "Vergiss das.", "Ich wohne in Ulm.")
    before = await events_of(life)
    for event in (each for each in before if each.turn == 3):
        await PairDriver(life.nova.mesh.client, event.pair).deliver(event)

    await erase_forgotten(life.nova.door)

    assert {e.id for e in before if e.turn == 3} <= {e.id for e in await events_of(life)}
    keeping(0)
    await expire(life.nova.door, timedelta(0))
    assert [e.turn for e in await events_of(life) if e.type == "gateway.replied"] == [1, 2, 3]
    assert await differences(life.nova) == set()


async def test_a_corrected_feeling_outlasts_compaction_and_a_rebuild(life, keeping):
    report = await life.talk.say("Ich war im Garten.", perception={"emotion": "wut"})
    corrected = await life.http.put(f"/api/turns/{report.turn}/feeling", json={"emotion": "freude"})
    assert corrected.json()["ausgang"] == "geaendert"

    keeping(0)
    await compact(life.nova.door)

    (moment,) = (await life.get(f"diary/{MARCH.date()}"))["moments"]
    assert (moment["user"]["perception"]["emotion"], moment["gelesen"]) == ("freude", "wut")
    assert await differences(life.nova) == set()
