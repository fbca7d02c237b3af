"""A stage that is away until its turn has settled must neither lose nor double anything."""

from datetime import timedelta
from unittest import mock

import pytest

from novaberg.session import load_services
from novaberg_contracts.auftraege import ListNotes, OrderForm, OrdersFinished, OrdersIssued
from novaberg_contracts.fakten import FactsLearntInPassing, FindFacts, ListFacts
from novaberg_contracts.forgetting import FactsForgotten, Forgotten, Part, Removal
from novaberg_contracts.mesh import Late
from novaberg_gateway.domain.closing import settle
from novaberg_gateway.domain.queue import OpenTurn, Queue
from novaberg_gateway.domain.tuning import Tuning
from novaberg_timeline import closing
from tests.support.fakten import ICH, candidate, order, triple
from tests.support.mesh import MARCH, running
from tests.support.nova import running_nova

SMALL_TALK = order(anlass="passiv")


@pytest.fixture(scope="module")
async def mesh():
    async with running(*load_services(["fakten", "auftraege"])) as harness:
        yield harness


def lives_in(town):
    return order(candidate(triple(ICH, "wohnt_in", town)), anlass="passiv")


async def homes_after(mesh, *orders):
    """`orders` come with their turns, and the last is late."""
    talk = mesh.pair()
    for turn, ordered in orders[:-1]:
        await talk.send(ordered, turn=turn)
        await talk.next(FactsLearntInPassing)
    await talk.send(orders[-1][1], turn=orders[-1][0])
    await talk.next(Late)
    facts = (await talk.ask(ListFacts())).facts
    return [fact.objekt.name for fact in facts if fact.beziehung == "wohnt_in"]


async def test_a_late_statement_is_learnt_unless_a_later_turn_changed_the_facts(mesh):
    assert await homes_after(mesh, (2, SMALL_TALK), (1, lives_in("Ulm"))) == ["Ulm"]
    assert await homes_after(mesh, (2, lives_in("Kiel")), (1, lives_in("Ulm"))) == ["Kiel"]


async def test_a_late_forgetting_still_takes_back_a_fact(mesh):
    talk = mesh.pair()
    for turn, ordered in ((1, lives_in("Ulm")), (3, SMALL_TALK)):
        await talk.send(ordered, turn=turn)
        await talk.next(FactsLearntInPassing)
    (home,) = (await talk.ask(FindFacts(beziehung="wohnt_in"))).facts

    await talk.send(Forgotten(messages=[Part(turn=1)], drawn=[home.id]), turn=2)
    await talk.next(FactsForgotten)

    assert (await talk.ask(FindFacts(beziehung="wohnt_in"))).facts == ()


async def test_a_late_forgetting_still_takes_back_a_note(mesh):
    talk = mesh.pair()
    for turn, text in ((1, "Der Tresor ist blau"), (3, "Das Zelt hat ein Loch")):
        form = OrderForm(agent="notizen", action="create", name=text, text=text)
        await talk.send(OrdersIssued(text="", zone="UTC", formulare=(form,)), turn=turn)
        await talk.next(OrdersFinished)

    safe = Removal(id=(await talk.ask(ListNotes())).notes[0].id, version=1, umfang="ganz")
    await talk.send(Forgotten(items=[safe]), turn=2)
    await talk.next(Late)

    assert [note.name for note in (await talk.ask(ListNotes())).notes] == ["Das Zelt hat ein Loch"]


def test_a_pair_is_woken_to_ask_again_if_the_calendar_did_not_close():
    turn = OpenTurn.model_construct(art="message")

    def wake_at(next_due):
        return settle(Queue(), turn, next_due, (), MARCH, Tuning()).wake_at

    assert wake_at({"timeline": None}) is None
    assert wake_at({}) == MARCH + timedelta(seconds=Tuning().wake_retry_seconds)


async def test_a_reminder_comes_once_though_the_calendar_never_heard_that_it_was_sent():
    settle_reminders = closing.settle_reminders

    async def failing_at_the_first_wake_up(closed, ctx):
        if ctx.turn == 2:
            raise RuntimeError
        return await settle_reminders(closed, ctx)

    with mock.patch.object(closing, "settle_reminders", failing_at_the_first_wake_up):
        async with running_nova(deadline_factor=0.15) as nova:
            talk = nova.conversation()
            await talk.say("Erinnere mich in zehn Minuten an den Kuchen.")
            first = await talk.say("Hallo", at=MARCH + timedelta(minutes=20))
            second = await talk.say("Hallo", at=MARCH + timedelta(minutes=30))

    assert (len(first.reminders), second.reminders) == (1, ())
