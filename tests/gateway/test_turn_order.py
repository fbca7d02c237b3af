import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from novaberg_contracts.gateway import Message, Replied, Tick, TurnAdmitted, TurnSettled
from novaberg_contracts.mesh import Late
from novaberg_contracts.responder import Reply, ReplyComposed
from novaberg_gateway.domain.closing import NO_REPLY
from novaberg_gateway.domain.refusal import Refused
from novaberg_gateway.service import service
from tests.gateway.stage import Stage
from tests.support.mesh import MARCH, running
from tests.support.web import served


def message(text):
    return Message(id=text, text=text)


async def test_a_turn_is_admitted_only_after_the_one_before_has_settled(stage):
    player = await stage.player()
    turns = [await stage.door.send(player.address, message(text)) for text in ("eins", "zwei")]

    await player.answer("Antwort")
    second = await player.answer()

    assert turns == [1, 2]
    assert [(e.text, e.reply) for e in second.exchanges] == [("eins", "Antwort")]
    steps = [(type(e.data), e.turn) for e in player.log.log]
    assert steps.index((TurnSettled, 1)) < steps.index((TurnAdmitted, 2))


async def test_withheld_turns_leave_the_context(stage):
    player = await stage.player()
    for text in ("bleibt", "geheim", "vergiss das", "weiter"):
        await stage.door.send(player.address, message(text))
    await player.answer()
    await player.answer()
    await player.answer(withheld=(2, 3))

    assert [e.text for e in (await player.answer()).exchanges] == ["bleibt"]


async def test_the_clock_of_a_pair_never_runs_backwards(stage):
    player = await stage.player()
    ahead = datetime.now(UTC) + timedelta(days=400)
    await stage.door.send(player.address, message("eins"), at=ahead)
    await player.answer()

    with pytest.raises(Refused, match="before the pair's last"):
        await stage.door.send(player.address, message("zwei"), at=ahead - timedelta(hours=1))
    await stage.door.send(player.address, message("drei"))

    await player.answer()
    assert player.log.at == ahead


async def test_the_wall_clock_wakes_a_pair_when_a_service_asked_for_it(stage):
    player = await stage.player()
    await stage.door.send(player.address, message("eins"))
    await player.answer(next_due=datetime.now(UTC))

    assert (await player.answer("Erinnerung")).input == Tick()


async def test_a_script_runs_what_is_due_at_its_own_time_and_reports_it(stage):
    player = await stage.player()
    due = MARCH + timedelta(hours=1)
    await stage.door.send(player.address, message("eins"), at=MARCH)
    await player.admitted()
    assert (await player.finish(next_due=due)).wake_at is None

    talking = asyncio.create_task(
        stage.door.talk(player.address, "zwei", at=due + timedelta(days=1))
    )
    await player.answer("Denk an die Wäsche.")
    woken_at = player.log.at
    await player.answer()

    assert woken_at == due
    assert (await talking).reminders == ("Denk an die Wäsche.",)


async def test_a_turn_that_nobody_answers_settles_as_failed_and_makes_room(monkeypatch):
    monkeypatch.setenv("NOVABERG_GATEWAY_TURNS_IN_FLIGHT", "1")
    async with running(service, deadline_factor=0.01) as mesh, served(mesh.mesh) as web:
        stage = Stage(mesh, web)
        first, second = await stage.player(), await stage.player()
        await stage.door.send(first.address, message("eins"))
        await stage.door.send(second.address, message("zwei"))

        replied = await first.log.next(Replied)
        await first.log.send(ReplyComposed(reply=Reply(text="zu spät")))
        await first.log.next(Late)
        settled = await first.log.next_envelope(TurnSettled)
        admitted = await second.log.next_envelope(TurnAdmitted)

        assert replied.reply.text == (await stage.door.settled(first.address, 1)).reply == NO_REPLY
        assert settled.data.failed == ("responder", "sachlage", "timeline", "gedaechtnis")
        assert settled.recorded < admitted.recorded
